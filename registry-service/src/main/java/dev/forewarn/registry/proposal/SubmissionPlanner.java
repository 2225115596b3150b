package dev.forewarn.registry.proposal;

import dev.forewarn.engine.model.Version;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.source.ContractContent;
import dev.forewarn.registry.source.SourceStore;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Works out what a submission would do, and changes nothing. */
@Component
class SubmissionPlanner {
    private final Proposals proposals;
    private final ChangeReviewer reviewer;
    private final SourceStore sources;
    private final VersionPublisher publisher;

    SubmissionPlanner(Proposals proposals, ChangeReviewer reviewer, SourceStore sources, VersionPublisher publisher) {
        this.proposals = proposals;
        this.reviewer = reviewer;
        this.sources = sources;
        this.publisher = publisher;
    }

    /** @param named the proposal to amend; without one, it is that with the same ref or the same content, if any */
    SubmissionPlan plan(Contract contract, ContractContent content, ProposalOptions options, @Nullable Proposal named) {
        List<Proposal> open = proposals.openOn(contract);
        Proposal amends = named != null
                ? named
                : open.stream()
                        .filter(proposal -> options.ref() != null
                                && options.ref().equals(proposal.draft().ref()))
                        .findFirst()
                        .or(() -> open.stream()
                                .filter(proposal -> holds(proposal, content))
                                .findFirst())
                        .orElse(null);
        boolean sameContent = amends != null && holds(amends, content);

        ChangeReview review;
        if (amends == null) {
            review = reviewer.review(contract, content, content.model().version(), options, null);
        } else if (sameContent) {
            // Under another ref it is only recognised: a merge posts what its pull request proposed.
            review =
                    proposals.reviewAgain(contract, amends, mayAmend(amends, options) ? options : ProposalOptions.NONE);
        } else {
            review =
                    reviewer.review(contract, content, content.model().version(), options.over(amends.draft()), amends);
        }

        Refusal refusal = review.refusal();
        if (named != null && !mayAmend(named, options)) {
            refusal = Refusal.conflict(
                    "ref-mismatch",
                    "The proposal %s belongs to %s, and is amended only under that ref."
                            .formatted(named.id(), named.draft().ref()));
        } else if (refusal == null && review.draft().newMajor()) {
            refusal = open.stream()
                    .filter(other -> other != amends && other.draft().newMajor())
                    .findFirst()
                    .map(SubmissionPlanner::alreadyOpen)
                    .orElse(null);
        }
        return new SubmissionPlan(review, amends, sameContent, refusal, publisher.blockers(contract, review, amends));
    }

    private boolean holds(Proposal proposal, ContractContent content) {
        Version numbered = content.model().version();
        return (numbered == null || numbered.toString().equals(proposal.draft().version()))
                && sources.content(proposal.draft().source()).sameAs(content);
    }

    private static boolean mayAmend(Proposal proposal, ProposalOptions options) {
        return proposal.draft().ref() == null || proposal.draft().ref().equals(options.ref());
    }

    private static Refusal alreadyOpen(Proposal other) {
        return Refusal.byGate(
                        "proposal-open",
                        "The proposal %s for %s is open, and a contract has one new major at a time. Amend it or withdraw it."
                                .formatted(other.id(), other.draft().version()))
                .with("proposal", other.id());
    }
}
