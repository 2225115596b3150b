package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.EventJson;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** An HTTP answer, with shorthands for what tests look at. */
public record Reply(int status, HttpResponse<byte[]> response) {

    public String body() {
        return new String(response.body(), StandardCharsets.UTF_8);
    }

    public JsonNode json() {
        return EventJson.MAPPER.readTree(response.body());
    }

    /** The text at a JSON pointer, or "null". */
    public String at(String pointer) {
        return text(json().at(pointer));
    }

    public Instant instant(String pointer) {
        return Instant.parse(at(pointer));
    }

    /** For each item of a list, some of its fields joined by spaces. */
    public List<String> each(String pointer, String... fields) {
        assertThat(json().at(pointer).isArray())
                .as("%s is a list in %s", pointer, body())
                .isTrue();
        return json().at(pointer)
                .valueStream()
                .map(item -> Arrays.stream(fields)
                        .map(field -> text(item.at("/" + field)))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    public String header(String name) {
        return response.headers().firstValue(name).orElse("null");
    }

    public Reply expect(int expected) {
        assertThat(status)
                .as("%s %s: %s", response.request().method(), response.uri(), body())
                .isEqualTo(expected);
        return this;
    }

    public Reply refused(int expected, String code) {
        assertThat(expect(expected).at("/code")).as(body()).isEqualTo(code);
        return this;
    }

    /** Each blocker as "consumer REASON". */
    public List<String> blockers() {
        return each("/blockers", "consumer", "reason");
    }

    private static String text(JsonNode node) {
        if (node.isMissingNode() || node.isNull()) {
            return "null";
        }
        return node.isValueNode() ? node.asString() : node.toString();
    }
}
