package dev.forewarn.platform.web;

import dev.forewarn.events.id.ContractId;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.util.UriUtils;

/** The headers on answers about a deprecated major: RFC 9745, RFC 8594 and a link to its successor. */
public final class SunsetHeaders {
    private SunsetHeaders() {}

    public static HttpHeaders of(
            ContractId contract, Instant deprecatedAt, @Nullable Instant sunset, @Nullable String successorVersion) {
        HttpHeaders headers = new HttpHeaders();
        headers.set("Deprecation", "@" + deprecatedAt.getEpochSecond());
        if (sunset != null) {
            headers.setInstant("Sunset", sunset);
        }
        if (successorVersion != null) {
            String id = UriUtils.encodePathSegment(contract.value(), StandardCharsets.UTF_8);
            headers.set(
                    HttpHeaders.LINK,
                    "</api/v1/contracts/%s/versions/%s>; rel=\"successor-version\"".formatted(id, successorVersion));
        }
        return headers;
    }
}
