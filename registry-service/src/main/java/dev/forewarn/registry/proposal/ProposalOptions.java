package dev.forewarn.registry.proposal;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Rollout;
import dev.forewarn.lifecycle.gate.GateRequest;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

/**
 * How the owner wants a proposal handled. In an amendment, what is left out stays as it was.
 *
 * @param hold whether nothing is published until the owner says so
 * @param ref the pull request or commit
 */
record ProposalOptions(
        @Nullable Rollout rollout,
        @Size(max = GateRequest.MOST_TEXT) @Nullable String summary,
        @Nullable Boolean autoPublish,
        @Nullable Boolean hold,
        @Size(max = GateRequest.MOST_TEXT) @Nullable String ref) {
    static final ProposalOptions NONE = new ProposalOptions(null, null, null, null, null);
    static final ProposalOptions WHEN_READY = new ProposalOptions(null, null, true, false, null);

    ProposalOptions {
        summary = GateRequest.written(summary);
        ref = GateRequest.written(ref);
    }

    ProposalOptions over(ProposedChange earlier) {
        return new ProposalOptions(
                rollout == null && earlier.rolloutChosen() ? earlier.rollout() : rollout,
                summary == null ? earlier.description() : summary,
                requireNonNullElse(autoPublish, earlier.autoPublish()),
                requireNonNullElse(hold, earlier.held()),
                ref == null ? earlier.ref() : ref);
    }

    boolean held() {
        return Boolean.TRUE.equals(hold);
    }

    /** A held proposal never publishes itself. */
    boolean automatic() {
        return Boolean.TRUE.equals(autoPublish) && !held();
    }
}
