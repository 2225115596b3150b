package dev.forewarn.registry.proposal;

import dev.forewarn.lifecycle.Refusal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** P8: a held proposal gives notice, and publishes nothing until its owner says so. One with a ref is amended only under that ref. */
final class HoldPolicy {
    private HoldPolicy() {}

    /**
     * Whether a submission leaves the publication to the owner, even with an open gate.
     *
     * @param amended the proposal that it amends. Amending a new major does not publish it, unless that was asked for.
     */
    static boolean waitsForOwner(ProposedChange draft, @Nullable Proposal amended) {
        return draft.held() || (amended != null && draft.newMajor() && !draft.autoPublish() && !amended.deferred());
    }

    static Optional<Refusal> refusalToAmend(Proposal proposal, ProposalOptions options) {
        String ref = proposal.draft().ref();
        return ref == null || ref.equals(options.ref())
                ? Optional.empty()
                : Optional.of(Refusal.conflict(
                        "ref-mismatch",
                        "The proposal %s belongs to %s, and is amended only under that ref."
                                .formatted(proposal.id(), ref)));
    }
}
