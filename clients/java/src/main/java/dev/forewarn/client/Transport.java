package dev.forewarn.client;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends requests. Each POST has an idempotency key, so a request that gets a 503, a 429 or no answer can be sent again. */
final class Transport {
    static final String BUNDLE = "application/vnd.forewarn.bundle+json";
    static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    private static final String PLAIN_JSON = "application/json";
    private static final int ATTEMPTS = 3;
    private static final int PAGE = 500;
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofSeconds(1);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final HttpClient http;
    private final String server;
    private final String key;
    private final Map<String, String> headers;

    Transport(URI server, String key) {
        this(
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .connectTimeout(Duration.ofSeconds(5))
                        .build(),
                server.toString().replaceFirst("/+$", ""),
                key,
                Map.of());
    }

    private Transport(HttpClient http, String server, String key, Map<String, String> headers) {
        if (!key.strip().matches("[!-~]+")) {
            throw new IllegalArgumentException("A key is one word of ASCII characters");
        }
        this.http = http;
        this.server = server;
        this.key = key.strip();
        this.headers = headers;
    }

    Transport as(String otherKey) {
        return new Transport(http, server, otherKey, headers);
    }

    Transport with(String header, String value) {
        if (!value.matches("[!-~]+")) {
            throw new IllegalArgumentException(header + " takes one word of ASCII characters");
        }
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(header, value);
        return new Transport(http, server, key, more);
    }

    <T> T get(Route route, Class<T> type) {
        return parse(send("GET", route, null, PLAIN_JSON), JSON.readerFor(type)::readValue);
    }

    byte[] download(Route route, String accept) {
        return send("GET", route, null, accept);
    }

    <T> Page<T> page(Route route, Class<T> item) {
        return parse(
                send("GET", route, null, PLAIN_JSON),
                JSON.readerFor(JSON.getTypeFactory().constructParametricType(Page.class, item))::readValue);
    }

    /** All pages of a list. Each is fetched when the stream gets to it. */
    <T> Stream<T> list(Route route, Class<T> item) {
        Route paged = route.with("limit", PAGE);
        return Stream.iterate(
                        page(paged, item),
                        Objects::nonNull,
                        page -> page.next() == null ? null : page(paged.with("cursor", page.next()), item))
                .flatMap(page -> page.items().stream());
    }

    <T> T post(Route route, Object body, Class<T> type) {
        return parse(send("POST", route, body, PLAIN_JSON), JSON.readerFor(type)::readValue);
    }

    void post(Route route, Object body) {
        send("POST", route, body, PLAIN_JSON);
    }

    <T> T put(Route route, Object body, Class<T> type) {
        return parse(send("PUT", route, body, PLAIN_JSON), JSON.readerFor(type)::readValue);
    }

    void delete(Route route) {
        send("DELETE", route, null, PLAIN_JSON);
    }

    <T> T delete(Route route, Class<T> type) {
        return parse(send("DELETE", route, null, PLAIN_JSON), JSON.readerFor(type)::readValue);
    }

    /** A JSON object of these names and values, without those that are null. */
    static Map<String, Object> fields(@Nullable Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            if (value != null) {
                fields.put(String.valueOf(namesAndValues[i]), value);
            }
        }
        return fields;
    }

    private byte[] send(String method, Route route, @Nullable Object body, String accept) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(server + "/api/v1" + route.path() + route.query()))
                .timeout(Duration.ofSeconds(60))
                .header("Authorization", "Bearer " + key)
                .header("Accept", accept)
                .header("Idempotency-Key", UUID.randomUUID().toString())
                .header("Content-Type", body instanceof ContractFiles ? BUNDLE : PLAIN_JSON)
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)));
        headers.forEach(request::header);
        try {
            return sendWithRetries(request.build());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreachableException("Interrupted while waiting for " + server, e);
        }
    }

    private byte[] sendWithRetries(HttpRequest request) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            Duration pause = BETWEEN_ATTEMPTS;
            try {
                HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
                if (response.statusCode() / 100 == 2) {
                    return response.body();
                }
                if (response.statusCode() == 429) {
                    pause = response.headers()
                            .firstValue("Retry-After")
                            .filter(seconds -> seconds.matches("[0-9]{1,9}"))
                            .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                            .orElse(pause);
                }
                boolean passing = response.statusCode() == 503 || response.statusCode() == 429;
                if (!passing || pause.compareTo(LONGEST_PAUSE) > 0 || attempt == ATTEMPTS) {
                    throw failure(response);
                }
            } catch (IOException e) {
                if (e instanceof ConnectException || e instanceof HttpTimeoutException || attempt == ATTEMPTS) {
                    String why = requireNonNullElse(e.getMessage(), "nothing answers there");
                    throw new UnreachableException("Cannot reach Forewarn at %s: %s".formatted(server, why), e);
                }
            }
            Thread.sleep(pause.toMillis());
        }
    }

    private RuntimeException failure(HttpResponse<byte[]> response) {
        int status = response.statusCode();
        if (!response.headers().firstValue("Content-Type").orElse("").contains("problem+json")) {
            return new UnreachableException("%s answered %d, and not as Forewarn does".formatted(server, status), null);
        }
        JsonNode problem = parse(response.body(), JSON::readTree);
        return status >= 500
                ? new UnreachableException(
                        "%s answered %d: %s"
                                .formatted(
                                        server, status, problem.path("detail").asString("")),
                        null)
                : new RefusedException(status, problem);
    }

    private <T> T parse(byte[] body, Function<byte[], T> reader) {
        try {
            return reader.apply(body);
        } catch (JacksonException e) {
            throw new UnreachableException(server + " gave an answer that is not Forewarn's", e);
        }
    }
}
