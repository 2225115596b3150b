package dev.forewarn.registry.proposal;

import dev.forewarn.engine.model.Step;
import dev.forewarn.engine.read.Problem;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.Finding;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.consumer.NoticeGiver;
import dev.forewarn.platform.consumer.Passage;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.registry.contract.Contract;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a dry run.
 *
 * @param nextVersion the number that the change should have
 * @param dormant the lapsed readers that it would hurt
 * @param proposal the open proposal that this is, or would amend
 * @param proposed whether that proposal has exactly this content
 * @param earliestPublication none where it is refused, or time alone does not open the gate
 */
record CheckAnswer(
        Plan.Verdict verdict,
        ContractId contract,
        String version,
        String baseline,
        String nextVersion,
        Step step,
        @Nullable Rollout rollout,
        List<Finding> findings,
        List<AffectedAnswer> affected,
        List<DormantReader> dormant,
        List<Blocker> blockers,
        @Nullable Instant earliestPublication,
        @Nullable ProposalId proposal,
        boolean proposed,
        @Nullable RefusalAnswer refusal,
        List<Problem> warnings) {

    /** @param fields those that the findings which hurt it are about */
    record AffectedAnswer(@Nullable TeamId team, String consumer, List<String> fields) {}

    record RefusalAnswer(String code, String detail) {}

    static CheckAnswer of(Contract contract, Plan plan, List<Problem> warnings, Instant now) {
        Review review = plan.review();
        Draft draft = review.draft();
        boolean unchanged = plan.verdict() == Plan.Verdict.UNCHANGED;
        Refusal refusal = plan.refusal();
        return new CheckAnswer(
                plan.verdict(),
                contract.id(),
                draft.version(),
                draft.baseline(),
                unchanged ? draft.version() : review.nextVersion().toString(),
                unchanged ? Step.NONE : review.step(),
                draft.rollout(),
                unchanged ? List.of() : draft.findings(),
                unchanged
                        ? List.of()
                        : review.affected().stream()
                                .map(affected -> of(affected, draft))
                                .toList(),
                unchanged ? List.of() : review.dormant(),
                plan.blockers(),
                unchanged || refusal != null ? null : Passage.earliest(plan.blockers(), now),
                plan.amends() == null ? null : plan.amends().id(),
                plan.sameContent(),
                refusal == null ? null : new RefusalAnswer(refusal.code(), refusal.detail()),
                warnings);
    }

    private static AffectedAnswer of(NoticeGiver.Affected affected, Draft draft) {
        List<String> fields = affected.findings().stream()
                .map(index -> draft.findings().get(index).path())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return new AffectedAnswer(
                affected.consumer().team(), affected.consumer().name(), fields);
    }
}
