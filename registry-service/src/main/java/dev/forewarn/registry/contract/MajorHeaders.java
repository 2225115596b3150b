package dev.forewarn.registry.contract;

import dev.forewarn.platform.web.SunsetHeaders;
import org.springframework.http.HttpHeaders;

/** The headers that warn whoever asks about a major that is on its way out. */
public final class MajorHeaders {
    private MajorHeaders() {}

    public static HttpHeaders of(Contract contract, Major major) {
        if (major.deprecatedAt() == null) {
            return new HttpHeaders();
        }
        Major current = contract.current();
        return SunsetHeaders.of(
                contract.id(),
                major.deprecatedAt(),
                major.deprecation() == null
                        ? null
                        : major.deprecation().timeline().sunset(),
                current.number() > major.number() ? current.latest().number() : null);
    }
}
