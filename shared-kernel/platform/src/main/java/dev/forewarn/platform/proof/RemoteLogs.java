package dev.forewarn.platform.proof;

import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.platform.log.ChainCheck;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.log.LogHead;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import tools.jackson.core.JacksonException;

/** Reaches the logs when the services run in separate processes: its own directly, and the others over HTTP. */
public final class RemoteLogs implements ServiceLogs {
    private static final Duration TO_CONNECT = Duration.ofSeconds(3);
    private static final Duration TO_ANSWER = Duration.ofMinutes(10);

    private final CommitLog own;
    private final Map<ServiceName, URI> others;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TO_CONNECT)
            .build();

    /** @param others where each service but this one listens */
    public RemoteLogs(CommitLog own, Map<ServiceName, URI> others) {
        this.own = own;
        this.others = Map.copyOf(others);
    }

    @Override
    public LogHead head(ServiceName service, String authorization) {
        return others.containsKey(service) ? ask(service, "head", authorization, LogHead.class) : own.head();
    }

    @Override
    public ChainCheck check(ServiceName service, @Nullable LogHead checkpoint, String authorization) {
        if (!others.containsKey(service)) {
            return ChainCheck.of(own, checkpoint);
        }
        String query = checkpoint == null
                ? ""
                : "?commit=" + checkpoint.commit() + "&hash="
                        + URLEncoder.encode(checkpoint.hash(), StandardCharsets.UTF_8);
        return ask(service, "check" + query, authorization, ChainCheck.class);
    }

    private <T> T ask(ServiceName service, String route, String authorization, Class<T> type) {
        String base = String.valueOf(others.get(service)).replaceFirst("/+$", "");
        HttpRequest request = HttpRequest.newBuilder(URI.create("%s/api/v1/%s-log/%s".formatted(base, service, route)))
                .header("Authorization", authorization)
                .timeout(TO_ANSWER)
                .build();
        try {
            HttpResponse<String> answer = http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                    .join();
            if (answer.statusCode() != HttpStatus.OK.value()) {
                throw away(service, "answered " + answer.statusCode());
            }
            return EventJson.MAPPER.readValue(answer.body(), type);
        } catch (CompletionException | JacksonException e) {
            throw away(service, "did not answer");
        }
    }

    private static Refusal away(ServiceName service, String how) {
        return Refusal.unavailable(
                "log-unavailable",
                "The %s service holds one of the logs, and %s. Try again, or check forewarn.%s-url."
                        .formatted(service, how, service));
    }
}
