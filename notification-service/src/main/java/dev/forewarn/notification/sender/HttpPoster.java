package dev.forewarn.notification.sender;

import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.platform.host.RealTime;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Posts JSON to an address that the guard permits. It follows no redirect, uses no proxy, and reads no body. */
@Component
class HttpPoster implements AutoCloseable {
    private static final Duration LONGEST_PAUSE = Duration.ofDays(1);
    private static final int MOST_CONNECTIONS = 1000;
    private static final Http1Config SMALL_HEADERS =
            Http1Config.custom().setMaxLineLength(16_384).setMaxHeaderCount(200).build();

    private final AddressGuard guard;
    private final Duration timeout;
    private final CloseableHttpClient http;

    @Autowired
    HttpPoster(SenderSettings settings) {
        this(new AddressGuard(settings.allowedNetworks(), InetAddress::getAllByName), settings.timeout());
    }

    HttpPoster(AddressGuard guard, Duration timeout) {
        this.guard = guard;
        this.timeout = timeout;
        this.http = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(guard)
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(SMALL_HEADERS)
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.of(timeout))
                                .setSocketTimeout(Timeout.of(timeout))
                                .build())
                        .setMaxConnPerRoute(MOST_CONNECTIONS)
                        .setMaxConnTotal(MOST_CONNECTIONS)
                        .build())
                .setRoutePlanner(new DefaultRoutePlanner(null))
                .setConnectionReuseStrategy((request, response, context) -> false)
                .setUserAgent("Forewarn")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .build();
    }

    /** Returns a URL's host. A literal IP address is checked now, and a name at each connection. */
    String destinationOf(String target) {
        String host = WebAddress.parse(target, "target").getHost();
        if (IpRange.literal(host).filter(address -> !guard.permits(address)).isPresent()) {
            throw Refusal.invalid("private-address", host + " " + AddressGuard.ADVICE);
        }
        return host;
    }

    /** @param worthRetrying whether a status other than 2xx may be different next time */
    SendResult post(URI url, String json, Map<String, String> headers, IntPredicate worthRetrying) {
        HttpPost post = new HttpPost(url);
        headers.forEach(post::setHeader);
        post.setEntity(new ByteArrayEntity(json.getBytes(StandardCharsets.UTF_8), ContentType.APPLICATION_JSON));
        // The socket's time-out alone would let an endpoint drip its answer for ever.
        CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .execute(post::cancel);
        try {
            return resultOf(http.executeOpen(null, post, null), worthRetrying);
        } catch (AddressGuard.ForbiddenAddressException e) {
            return SendResult.of(SendResult.Result.REFUSED, url.getHost() + " " + AddressGuard.ADVICE);
        } catch (IOException e) {
            return SendResult.of(SendResult.Result.RETRY, post.isCancelled() ? "No answer came in time." : explain(e));
        } finally {
            // Closing the response would read it to its end, so the connection is dropped instead.
            post.cancel();
        }
    }

    /** Returns true for the statuses that Slack and PagerDuty ask to have retried. */
    static boolean isTransient(int status) {
        return status >= 500 || status == 429 || status == 408;
    }

    @Override
    public void close() throws IOException {
        http.close();
    }

    private static SendResult resultOf(ClassicHttpResponse response, IntPredicate worthRetrying) {
        int status = response.getCode();
        String detail =
                "It answered %d%s.".formatted(status, status / 100 == 3 ? ", and redirects are not followed" : "");
        if (status / 100 == 2) {
            return new SendResult(SendResult.Result.DELIVERED, status, detail, null);
        }
        if (status == HttpStatus.GONE.value()) {
            return new SendResult(SendResult.Result.GONE, status, detail, null);
        }
        Header pause = response.getFirstHeader(HttpHeaders.RETRY_AFTER);
        return worthRetrying.test(status)
                ? new SendResult(
                        SendResult.Result.RETRY, status, detail, pause == null ? null : pause(pause.getValue()))
                : new SendResult(SendResult.Result.REFUSED, status, detail, null);
    }

    /** Parses a Retry-After header, which has seconds or a date. A date is compared with the real time. */
    static @Nullable Duration pause(String retryAfter) {
        String text = retryAfter.strip();
        try {
            Duration asked = text.matches("\\d{1,18}")
                    ? Duration.ofSeconds(Long.parseLong(text))
                    : Duration.between(RealTime.now(), ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME));
            return asked.isNegative() ? null : Collections.min(List.of(asked, LONGEST_PAUSE));
        } catch (DateTimeException unreadable) {
            return null;
        }
    }

    private static String explain(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return "Its host name is unknown.";
        }
        if (failure instanceof InterruptedIOException) {
            return "No answer came in time.";
        }
        if (failure instanceof SSLException) {
            return "TLS failed. Check its certificate.";
        }
        return failure instanceof ConnectException
                ? "It refused the connection."
                : "The connection ended without an answer.";
    }
}
