package dev.forewarn.registry.proposal;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.Finding;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.consumer.Passage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A proposal as the API shows it.
 *
 * @param id none where the content posted was that of the contract's first version
 * @param source the hash of its files
 * @param dormant the lapsed readers that it would hurt
 * @param blockers why it cannot be published now
 */
record ProposalAnswer(
        @Nullable ProposalId id,
        ContractId contract,
        String version,
        Proposal.State state,
        @Nullable String baseline,
        @Nullable String source,
        @Nullable Rollout rollout,
        boolean held,
        boolean autoPublish,
        @Nullable String summary,
        @Nullable String ref,
        @Nullable Instant openedAt,
        @Nullable Instant closedAt,
        List<Finding> findings,
        List<ConsumerStanding> consumers,
        List<DormantReader> dormant,
        List<Blocker> blockers,
        @Nullable Instant earliestPublication) {

    /**
     * @param deadline none until the notice is in the team's inbox
     * @param reached whether a channel delivered the notice, or its team was shown it or answered it
     */
    record ConsumerStanding(
            @Nullable TeamId team,
            String consumer,
            NoticeId notice,
            @Nullable Answer answer,
            @Nullable String comment,
            @Nullable Instant migrateBy,
            @Nullable Instant deadline,
            boolean reached,
            boolean cleared,
            boolean latecomer,
            boolean left) {}

    static ProposalAnswer ofFirstVersion(ContractId contract, String version) {
        return new ProposalAnswer(
                null,
                contract,
                version,
                Proposal.State.PUBLISHED,
                null,
                null,
                null,
                false,
                false,
                null,
                null,
                null,
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null);
    }

    static ProposalAnswer of(Proposal proposal, List<DormantReader> dormant, List<Blocker> blockers, Instant now) {
        Draft draft = proposal.draft();
        PublicationGate gate =
                new PublicationGate(draft, Set.copyOf(proposal.elders()), requireNonNullElse(proposal.closedAt(), now));
        List<ConsumerStanding> consumers = new ArrayList<>();
        proposal.standings()
                .forEach((consumer, standing) -> consumers.add(new ConsumerStanding(
                        consumer.team(),
                        consumer.name(),
                        standing.notice(),
                        standing.answer(),
                        standing.comment(),
                        standing.migrateBy(),
                        standing.deadline(),
                        standing.reached(),
                        gate.cleared(consumer, standing),
                        standing.latecomer(),
                        standing.left())));
        return new ProposalAnswer(
                proposal.id(),
                proposal.contract(),
                draft.version(),
                proposal.state(),
                draft.baseline(),
                draft.source(),
                draft.rollout(),
                draft.held(),
                draft.autoPublish(),
                draft.description(),
                draft.ref(),
                proposal.openedAt(),
                proposal.closedAt(),
                draft.findings(),
                consumers,
                dormant,
                blockers,
                proposal.state() == Proposal.State.OPEN ? Passage.earliest(blockers, now) : null);
    }
}
