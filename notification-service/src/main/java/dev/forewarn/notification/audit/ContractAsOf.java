package dev.forewarn.notification.audit;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.Terms;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A contract as it stood at some time (H2). */
record ContractAsOf(
        ContractId id,
        Instant asOf,
        TeamId owner,
        List<MajorThen> majors,
        List<VersionThen> versions,
        List<ConsumerThen> consumers,
        List<ProposalThen> openProposals,
        List<DeprecationThen> deprecations) {

    record MajorThen(int major, String state, String latest, Terms terms) {}

    record VersionThen(String version, Instant publishedAt) {}

    /** @param fields null if it used all */
    record ConsumerThen(
            @Nullable TeamId team,
            String consumer,
            int major,
            boolean declared,
            @Nullable List<String> fields) {}

    record ProposalThen(
            ProposalId id, String version, @Nullable Rollout rollout, List<NoticeThen> consumers) {}

    record NoticeThen(
            @Nullable TeamId team,
            String consumer,
            @Nullable Instant deadline,
            @Nullable Answer answer) {}

    record DeprecationThen(
            DeprecationId id, int major, @Nullable String field, String state, Instant sunset) {}
}
