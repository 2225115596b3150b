package dev.forewarn.acceptance.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.awaitility.Awaitility;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plain HTTP on loopback. The Java client would hide the very answers that a fault run looks at. */
record Api(int port, String key) {
    static final String ADMIN_KEY = "fault-run-admin-key";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    /** Longer than the ingress waits. */
    private static final Duration TIMEOUT = Duration.ofSeconds(65);

    /** @param status 0 where no answer came */
    record Answer(int status, String body, Optional<String> retryAfter, Duration took) {

        boolean ok() {
            return status / 100 == 2;
        }

        boolean saysTryAgain() {
            return status == 503 && retryAfter.isPresent();
        }

        boolean missing() {
            return status == 0;
        }

        JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }
    }

    /** @param body a text, or what is sent as JSON */
    record Call(String method, String path, Object body, String idempotencyKey) {

        static Call of(String method, String path, Object body) {
            return new Call(method, path, body, UUID.randomUUID().toString());
        }

        static Call get(String path) {
            return of("GET", path, "");
        }
    }

    static Api admin(int port) {
        return new Api(port, ADMIN_KEY);
    }

    Api as(String other) {
        return new Api(port, other);
    }

    /** A path that does not start with a slash is under {@code /api/v1}. */
    Answer send(Call call) {
        String path = call.path().startsWith("/") ? call.path() : "/api/v1/" + call.path();
        String body =
                call.body() instanceof String text ? text : JsonMapper.shared().writeValueAsString(call.body());
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(call.method(), HttpRequest.BodyPublishers.ofString(body))
                .header("Authorization", "Bearer " + key)
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", call.idempotencyKey())
                .timeout(TIMEOUT)
                .build();
        long start = System.nanoTime();
        try {
            HttpResponse<String> answer = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            return new Answer(
                    answer.statusCode(),
                    answer.body(),
                    answer.headers().firstValue("Retry-After"),
                    Duration.ofNanos(System.nanoTime() - start));
        } catch (IOException e) {
            return new Answer(0, e.toString(), Optional.empty(), Duration.ofNanos(System.nanoTime() - start));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Repeats a call until it is answered, which must be with a yes. */
    JsonNode insist(Call call) {
        Answer answer = Awaitility.await(call.path())
                .atMost(Program.PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(500))
                .until(() -> send(call), sent -> !sent.saysTryAgain() && !sent.missing());
        assertThat(answer.ok()).as("%s: %s", call.path(), answer).isTrue();
        return answer.json();
    }

    /** @param path with a query */
    List<JsonNode> all(String path) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = insist(Call.get(path + "&limit=1000&cursor=" + cursor));
            page.required("items").forEach(items::add);
            cursor = page.path("next").asString("");
        } while (!cursor.isEmpty());
        return items;
    }

    boolean serves() {
        return send(Call.get("/actuator/health/readiness")).ok();
    }
}
