package dev.forewarn.platform.log;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.Map;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.EventMessage;
import org.jspecify.annotations.Nullable;

/** A stored event with its number and metadata, as the views and the relay get it. */
public record LoggedEvent(
        long number,
        String stream,
        Instant at,
        String actor,
        @Nullable TeamId team,
        Object payload,
        @Nullable String correlationId) {
    static final String NUMBER = "number";
    static final String ACTOR = "actor";
    static final String TEAM = "team";
    static final String CORRELATION = "correlation";

    public static LoggedEvent of(EventMessage<?> message) {
        Map<String, Object> metadata = message.getMetaData();
        return new LoggedEvent(
                (Long) requireNonNull(metadata.get(NUMBER)),
                ((DomainEventMessage<?>) message).getAggregateIdentifier(),
                message.getTimestamp(),
                (String) requireNonNull(metadata.get(ACTOR)),
                (TeamId) metadata.get(TEAM),
                message.getPayload(),
                (String) metadata.get(CORRELATION));
    }
}
