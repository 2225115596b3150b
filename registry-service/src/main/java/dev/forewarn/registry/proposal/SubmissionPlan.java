package dev.forewarn.registry.proposal;

import dev.forewarn.events.Blocker;
import dev.forewarn.lifecycle.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What submitting a candidate would do.
 *
 * @param amends the open proposal that it is, or would amend
 * @param sameContent whether that proposal has this content already
 */
record SubmissionPlan(
        ChangeReview review,
        @Nullable Proposal amends,
        boolean sameContent,
        @Nullable Refusal refusal,
        List<Blocker> blockers) {

    enum Verdict {
        UNCHANGED,
        PUBLISHABLE,
        NEEDS_NOTICE,
        REFUSED
    }

    Verdict verdict() {
        if (review.published() != null) {
            return Verdict.UNCHANGED;
        }
        if (refusal != null) {
            return Verdict.REFUSED;
        }
        return blockers.isEmpty() ? Verdict.PUBLISHABLE : Verdict.NEEDS_NOTICE;
    }
}
