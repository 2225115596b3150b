package dev.forewarn.registry.proposal;

import dev.forewarn.engine.model.Step;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.Finding;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.platform.consumer.NoticeGiver;
import dev.forewarn.platform.consumer.Passage;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.messaging.Peers;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Edition;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.source.Candidate;
import dev.forewarn.registry.source.Content;
import dev.forewarn.registry.source.Sources;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Proposals that nobody writes: a change reaches the registry by another door, and is published at once or not at all. */
@Component
public class MinorVersions {
    private final Reviewer reviewer;
    private final Proposals proposals;
    private final Publication publication;
    private final Sources sources;
    private final Decisions decisions;
    private final Peers peers;

    MinorVersions(
            Reviewer reviewer,
            Proposals proposals,
            Publication publication,
            Sources sources,
            Decisions decisions,
            Peers peers) {
        this.peers = peers;
        this.reviewer = reviewer;
        this.proposals = proposals;
        this.publication = publication;
        this.sources = sources;
        this.decisions = decisions;
    }

    /** @param refusal why it cannot be a version of its major */
    public record Assessment(
            Step step, List<Finding> findings, @Nullable Refusal refusal) {}

    public Assessment assess(Contract contract, Candidate candidate) {
        Review review = review(contract, candidate, null);
        return new Assessment(review.step(), review.draft().findings(), review.refusal());
    }

    public void publish(Contract contract, Candidate candidate, String summary) {
        Review review = review(contract, candidate, summary);
        sources.keep(candidate);
        publication.publish(contract, proposals.open(contract, review, decisions.now()), Passage.PLAIN);
    }

    /** The consumers that these findings would hurt, were they made in place. */
    public List<ConsumerId> hurtBy(List<Finding> findings, Contract contract, Major major) {
        Edition latest = major.latest();
        Content baseline = sources.content(latest.source());
        Draft draft = new Draft(
                latest.number(),
                latest.source(),
                latest.number(),
                major.terms(),
                findings,
                Rollout.IN_PLACE,
                false,
                false,
                false,
                null,
                null);
        List<ConsumerId> hurt = new Impact(draft, null, new RetiredFields(major, baseline.model(), baseline.model()))
                .on(contract.roster().remaining(major.number()), baseline).stream()
                        .map(NoticeGiver.Affected::consumer)
                        .toList();
        if (hurt.isEmpty() && !findings.isEmpty()) {
            requireNewsOfConsumers(contract);
        }
        return hurt;
    }

    /** The open proposal for a new major. */
    public Optional<ProposalId> nextMajorOf(Contract contract) {
        return proposals.openOn(contract).stream()
                .filter(proposal -> proposal.draft().newMajor())
                .map(Proposal::id)
                .findFirst();
    }

    private Review review(Contract contract, Candidate candidate, @Nullable String summary) {
        Review review = reviewer.review(
                contract,
                candidate.content(),
                candidate.model().version(),
                new Wishes(null, summary, null, null, null),
                null);
        if (review.refusal() == null && review.concernsConsumers()) {
            requireNewsOfConsumers(contract);
        }
        return review;
    }

    /** No proposal can stay open here, so the caller is told to come again. */
    private void requireNewsOfConsumers(Contract contract) {
        List<Blocker> lag = peers.lag(contract.id());
        if (!lag.isEmpty()) {
            throw Refusal.unavailable(
                    "service-lagging",
                    "Whom this change concerns is not known yet: %s. Try again.".formatted(Wording.blockers(lag)));
        }
    }
}
