package dev.forewarn.client;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The audit trail. */
public final class Audit {
    private final Transport transport;

    Audit(Transport transport) {
        this.transport = transport;
    }

    /** Each part that is given must match. {@code from} and {@code to} are included. */
    public record Query(
            @Nullable String contract,
            @Nullable String proposal,
            @Nullable String deprecation,
            @Nullable String team,
            @Nullable String actor,
            @Nullable List<String> type,
            @Nullable Instant from,
            @Nullable Instant to) {

        public static Query of(String contract) {
            return new Query(contract, null, null, null, null, null, null, null);
        }
    }

    /**
     * @param actor the id of a key, {@code admin}, or {@code forewarn} for what happened by itself
     * @param team the actor's team or, where it has none, the team that the event is about
     */
    public record Entry(
            String id,
            Instant at,
            String type,
            String actor,
            @Nullable String team,
            @Nullable String contract,
            @Nullable String proposal,
            @Nullable String deprecation,
            String summary,
            @Nullable String reason,
            @Nullable String ref,
            boolean override,
            JsonNode data) {}

    /** A contract as it stood at some time. */
    public record Then(
            String id,
            Instant asOf,
            String owner,
            List<MajorThen> majors,
            List<VersionThen> versions,
            List<ConsumerThen> consumers,
            List<ProposalThen> openProposals,
            List<DeprecationThen> deprecations) {}

    public record MajorThen(int major, String state, String latest, Terms terms) {}

    public record VersionThen(String version, Instant publishedAt) {}

    public record ConsumerThen(
            @Nullable String team,
            String consumer,
            int major,
            boolean declared,
            @Nullable List<String> fields) {}

    public record ProposalThen(
            String id, String version, @Nullable String rollout, List<NoticeThen> consumers) {}

    public record NoticeThen(
            @Nullable String team,
            String consumer,
            @Nullable Instant deadline,
            @Nullable String answer) {}

    public record DeprecationThen(
            String id, int major, @Nullable String field, String state, Instant sunset) {}

    /** Oldest first. */
    public Stream<Entry> list(Query query) {
        return transport.list(Route.to("audit").withAll(query), Entry.class);
    }

    public Page<Entry> page(Query query, int limit, @Nullable String cursor) {
        return transport.page(
                Route.to("audit").withAll(query).with("limit", limit).with("cursor", cursor), Entry.class);
    }

    /** @param asOf now, if left out */
    public Then contract(String id, @Nullable Instant asOf) {
        return transport.get(Route.to("audit", "contracts", id).with("asOf", asOf), Then.class);
    }
}
