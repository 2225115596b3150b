package dev.forewarn.standalone.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.EventJson;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.Key;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import tools.jackson.databind.JsonNode;

/**
 * One dry run, with the time from its request to the last byte of its answer.
 *
 * @param lagging whether it answered {@code SERVICE_LAGGING}
 */
record TimedCheck(long startNanos, double millis, int affected, boolean lagging) {

    /** On the caller's thread and a kept connection. A client's own cost is in every time, and so flatters a ratio. */
    static TimedCheck of(Key owner, Doc candidate) {
        byte[] file = candidate.toString().getBytes(StandardCharsets.UTF_8);
        URI route = owner.site().resolve("/api/v1/contracts/" + candidate.id() + "/checks");
        try {
            HttpURLConnection http = (HttpURLConnection) route.toURL().openConnection();
            http.setRequestProperty("Authorization", "Bearer " + owner.secret());
            http.setRequestProperty("Content-Type", "application/yaml");
            http.setRequestProperty("Accept", "application/json");
            http.setDoOutput(true);
            // Taking a kept connection can involve a wait, to see that it is still open.
            http.connect();
            long start = System.nanoTime();
            http.getOutputStream().write(file);
            try (InputStream answer = http.getInputStream()) {
                byte[] body = answer.readAllBytes();
                double millis = (System.nanoTime() - start) / 1e6;
                JsonNode check = EventJson.MAPPER.readTree(body);
                assertThat(check.get("findings")).isNotEmpty();
                return new TimedCheck(
                        start,
                        millis,
                        check.get("affected").size(),
                        check.get("blockers").findValuesAsString("reason").contains("SERVICE_LAGGING"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
