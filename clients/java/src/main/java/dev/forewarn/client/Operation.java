package dev.forewarn.client;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an admin does to one running service: rebuilding its views, and retrying the messages that it could not handle. */
public final class Operation {
    public static final List<String> SERVICES = List.of("registry", "notification", "migration");

    private final Transport transport;
    private final String log;

    Operation(Transport transport, String service) {
        this.transport = transport;
        this.log = service + "-log";
    }

    /** @param progress how many of the log's events a rebuild has played; none for a view that is not being rebuilt */
    public record View(String name, @Nullable Long progress, long events) {}

    /** @param oldest the oldest parked messages, a hundred at most */
    public record Parked(long count, List<Message> oldest) {}

    public record Message(
            String id,
            String type,
            Instant at,
            @Nullable String contract,
            @Nullable String correlationId,
            String why) {}

    public List<View> views() {
        return transport.page(Route.to(log, "views"), View.class).items();
    }

    /** Returns at once. {@link #views} shows the progress. */
    public void rebuild(String view) {
        transport.post(Route.to(log, "views", view, "rebuild"), Map.of());
    }

    public Parked parked() {
        return transport.get(Route.to(log, "parked"), Parked.class);
    }

    /** Handles the parked messages again, and returns those that are still parked. */
    public Parked retryParked() {
        return transport.post(Route.to(log, "parked", "retry"), Map.of(), Parked.class);
    }
}
