package dev.forewarn.registry.proposal;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.LocationOwners;
import dev.forewarn.registry.contract.NewVersion;
import dev.forewarn.registry.contract.PublicationListener;
import dev.forewarn.registry.contract.TermsSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The step from proposal to version: one commit, with an event on each. */
@Component
class VersionPublisher {
    private final Proposals proposals;
    private final TermsSettings policy;
    private final PeerServices peers;
    private final Decisions decisions;
    private final PublicationListener listener;
    private final LocationOwners owners;
    private final SharedLocations shared;

    VersionPublisher(
            Proposals proposals,
            TermsSettings policy,
            PeerServices peers,
            Decisions decisions,
            PublicationListener listener,
            LocationOwners owners,
            SharedLocations shared) {
        this.owners = owners;
        this.shared = shared;
        this.listener = listener;
        this.proposals = proposals;
        this.policy = policy;
        this.peers = peers;
        this.decisions = decisions;
    }

    /** A change that concerns consumers waits while news of them may be missing. A safe change never does. */
    List<Blocker> blockers(Contract contract, ChangeReview review, @Nullable Proposal proposal) {
        return blockers(contract, review, proposal, peers::lag);
    }

    /** The same for a list, which does not wait for the other services and so opens no gate. */
    List<Blocker> knownBlockers(Contract contract, ChangeReview review, Proposal proposal) {
        return blockers(contract, review, proposal, peers::knownLag);
    }

    /** Publishes an open proposal, judged against the contract as it is now, or throws the recorded refusal. */
    void publish(Contract contract, Proposal proposal, GateRequest gateRequest) {
        ChangeReview review = proposals.reviewAgain(contract, proposal, ProposalOptions.NONE);
        refusalOf(contract, review).ifPresent(refusal -> {
            throw refuse(contract, review, refusal);
        });
        proposal.revise(review);
        proposal.pass(contract.owner(), blockers(contract, review, proposal), gateRequest, decisions.now());
        contract.unlist(proposal.id());
        if (review.published() == null) {
            ProposalDraft draft = review.draft();
            NewVersion newVersion = new NewVersion(
                    review.version(),
                    review.content(),
                    policy.termsOf(review.content().model()),
                    draft.findings(),
                    review.baseline(),
                    draft.rollout(),
                    proposal.id(),
                    draft.ref(),
                    proposal.promises());
            owners.note(contract, review.content().model());
            contract.publish(newVersion, decisions.now());
            proposals.reconcileNotices(contract);
            listener.published(
                    contract, contract.major(review.version().major()).orElseThrow());
        }
    }

    /** Whether it would pass with no reason given. */
    boolean ready(Contract contract, Proposal proposal) {
        ChangeReview review = proposals.reviewAgain(contract, proposal, ProposalOptions.NONE);
        return refusalOf(contract, review).isEmpty()
                && PublicationGate.blockers(contract, review, proposal, decisions.now())
                        .isEmpty()
                && blockers(contract, review, proposal).isEmpty();
    }

    /** Another team may have taken its location while the proposal was open. */
    Optional<Refusal> refusalOf(Contract contract, ChangeReview review) {
        return Optional.ofNullable(review.refusal())
                .or(() -> owners.refusalOf(contract, review.content().model(), other -> false));
    }

    /** Enters a refusal in the rejection log, and returns it to be thrown. */
    static Refusal refuse(Contract contract, ChangeReview review, Refusal refusal) {
        ProposalDraft draft = review.draft();
        contract.recordRefusal(review.version(), refusal.code(), refusal.detail(), draft.findings(), draft.ref());
        return refusal.with("findings", draft.findings());
    }

    private List<Blocker> blockers(
            Contract contract,
            ChangeReview review,
            @Nullable Proposal proposal,
            Function<ContractId, List<Blocker>> lag) {
        List<Blocker> missingNews = review.concernsConsumers() ? lag.apply(contract.id()) : List.of();
        return Stream.of(
                        PublicationGate.blockers(contract, review, proposal, decisions.now()),
                        shared.blockers(contract, review, lag),
                        missingNews)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }
}
