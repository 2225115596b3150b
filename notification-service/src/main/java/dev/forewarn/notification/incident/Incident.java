package dev.forewarn.notification.incident;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.EventSourced;
import dev.forewarn.notification.incident.IncidentFact.IncidentOpened;
import dev.forewarn.notification.incident.IncidentFact.IncidentResolved;
import dev.forewarn.notification.incident.IncidentFact.IncidentSpread;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.axonframework.eventsourcing.EventSourcingHandler;
import org.jspecify.annotations.Nullable;

/**
 * The aggregate for one stretch of time in which a feed broke one kind of promise.
 *
 * <p>It opens once, however many records are bad. While it is open it can spread to more consumers. It is resolved
 * once, and never opens again: a relapse is a new incident.
 */
public final class Incident extends EventSourced {

    public enum State {
        OPEN,
        RESOLVED
    }

    private @Nullable IncidentOpened opened;
    private final List<ConsumerId> consumers = new ArrayList<>();
    private @Nullable IncidentResolved resolved;

    IncidentOpened opened() {
        return requireNonNull(opened);
    }

    List<ConsumerId> consumers() {
        return List.copyOf(consumers);
    }

    Optional<IncidentResolved> resolved() {
        return Optional.ofNullable(resolved);
    }

    /** Opens the incident. If it is open already, this adds any consumers that it did not yet affect. */
    void open(IncidentOpened fact) {
        if (!exists()) {
            apply(fact);
            return;
        }
        Set<ConsumerId> known = Set.copyOf(consumers);
        List<ConsumerId> more =
                fact.consumers().stream().filter(one -> !known.contains(one)).toList();
        if (resolved == null && !more.isEmpty()) {
            apply(new IncidentSpread(fact.feed().contract(), fact.incident(), fact.title(), more));
        }
    }

    void resolve(String resolution, Instant endedAt) {
        if (resolved == null) {
            IncidentOpened start = opened();
            apply(new IncidentResolved(
                    start.feed().contract(),
                    start.incident(),
                    start.owner(),
                    resolution,
                    endedAt,
                    Duration.between(start.startedAt(), endedAt)));
        }
    }

    @EventSourcingHandler
    void on(IncidentOpened fact) {
        opened = fact;
        consumers.addAll(fact.consumers());
    }

    @EventSourcingHandler
    void on(IncidentSpread fact) {
        consumers.addAll(fact.consumers());
    }

    @EventSourcingHandler
    void on(IncidentResolved fact) {
        resolved = fact;
    }
}
