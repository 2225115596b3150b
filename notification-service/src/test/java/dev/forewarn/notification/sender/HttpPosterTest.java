package dev.forewarn.notification.sender;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every name resolves to this test's own server, on loopback. */
class HttpPosterTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final List<String> ALLOWED = List.of(LOOPBACK.getHostAddress());
    private static final Duration AMPLE = Duration.ofSeconds(30);

    private final AtomicInteger requests = new AtomicInteger();
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aNameThatPointsAtLoopbackIsReachedOnlyIfTheOperatorAllowsIt() throws IOException {
        answer(exchange -> exchange.sendResponseHeaders(204, -1));

        SendResult refused = post("hooks.test", List.of(), AMPLE);
        assertThat(refused.result()).isEqualTo(SendResult.Result.REFUSED);
        assertThat(refused.detail()).contains("forewarn.channels.allowed-networks");
        assertThat(post(LOOPBACK.getHostAddress(), List.of(), AMPLE).result()).isEqualTo(SendResult.Result.REFUSED);
        assertThat(requests).hasValue(0);

        assertThat(post("hooks.test", ALLOWED, AMPLE).result()).isEqualTo(SendResult.Result.DELIVERED);
        assertThat(requests).hasValue(1);
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        answer(exchange -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(307, -1);
        });
        assertThat(post("hooks.test", ALLOWED, AMPLE).detail()).contains("307", "redirects are not followed");
        assertThat(requests).hasValue(1);
    }

    @Test
    void silenceEndsInATimeOut() throws IOException {
        answer(exchange -> {});
        assertThat(post("hooks.test", ALLOWED, Duration.ofMillis(200)))
                .isEqualTo(SendResult.of(SendResult.Result.RETRY, "No answer came in time."));
    }

    @Test
    void aBodyThatNeverEndsIsNotWaitedFor() throws IOException {
        answer(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
        });
        assertThat(post("hooks.test", ALLOWED, AMPLE).result()).isEqualTo(SendResult.Result.DELIVERED);
    }

    @Test
    void retryAfterIsSecondsOrADateAndAtMostADay() {
        String inAnHour = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusHours(1));
        assertThat(HttpPoster.pause("120")).isEqualTo(Duration.ofMinutes(2));
        assertThat(HttpPoster.pause(inAnHour)).isBetween(Duration.ofMinutes(55), Duration.ofHours(1));
        assertThat(HttpPoster.pause("999999999999999999")).isEqualTo(Duration.ofDays(1));
        assertThat(HttpPoster.pause("soon")).isNull();
    }

    private void answer(HttpHandler handler) {
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.getRequestBody().readAllBytes();
            handler.handle(exchange);
        });
    }

    private SendResult post(String host, List<String> allowed, Duration timeout) throws IOException {
        try (HttpPoster poster =
                new HttpPoster(new AddressGuard(allowed, name -> new InetAddress[] {LOOPBACK}), timeout)) {
            URI url = URI.create(
                    "http://%s:%d/hook".formatted(host, server.getAddress().getPort()));
            return poster.post(url, "{}", Map.of(), HttpPoster::isTransient);
        }
    }
}
