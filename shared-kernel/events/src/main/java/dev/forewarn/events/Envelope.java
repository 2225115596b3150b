package dev.forewarn.events;

import dev.forewarn.events.id.CauseId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A published event as it travels, with who decided it and when.
 *
 * @param number its place in its source's log: 1, 2, 3 and so on, without gaps
 * @param actor the key, user or service that acted
 * @param actorTeam the actor's team, if it has one
 * @param team the team that the event is about
 * @param correlationId is shared by all events, in any service, that follow from one request or one deadline
 */
public record Envelope(
        ServiceName source,
        long number,
        String type,
        Instant at,
        String actor,
        @Nullable TeamId actorTeam,
        @Nullable TeamId team,
        @Nullable ContractId contract,
        @Nullable CauseId cause,
        String summary,
        @Nullable String reason,
        @Nullable String ref,
        boolean override,
        JsonNode data,
        @Nullable String correlationId) {

    public static Envelope of(
            ServiceName source,
            long number,
            Instant at,
            String actor,
            @Nullable TeamId actorTeam,
            PublishedEvent event) {
        return new Envelope(
                source,
                number,
                EventTypes.PUBLISHED.nameOf(event),
                at,
                actor,
                actorTeam,
                event.team(),
                event.contract(),
                event.cause(),
                event.summary(),
                event.reason(),
                event.ref(),
                event.override(),
                EventJson.MAPPER.valueToTree(event),
                null);
    }

    /** @param given the correlation id of the cause; if null, this event starts a chain and its own id is used */
    public Envelope correlatedBy(@Nullable String given) {
        return new Envelope(
                source,
                number,
                type,
                at,
                actor,
                actorTeam,
                team,
                contract,
                cause,
                summary,
                reason,
                ref,
                override,
                data,
                given == null ? id() : given);
    }

    public String id() {
        return source + "-" + number;
    }

    /** The event, unless it is of a type that only a later release knows. */
    public Optional<PublishedEvent> event() {
        return EventTypes.PUBLISHED.named(type).map(known ->
                (PublishedEvent) EventJson.MAPPER.treeToValue(data, known));
    }
}
