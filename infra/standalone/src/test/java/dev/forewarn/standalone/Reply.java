package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.EventJson;
import dev.forewarn.fixture.testing.JsonReply;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import tools.jackson.databind.JsonNode;

/** An HTTP answer, with shorthands for what tests look at. */
public record Reply(int status, HttpResponse<byte[]> response) implements JsonReply {

    public String body() {
        return new String(response.body(), StandardCharsets.UTF_8);
    }

    @Override
    public JsonNode json() {
        return EventJson.MAPPER.readTree(response.body());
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
}
