package dev.forewarn.registry.proposal;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.consumer.Passage;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.messaging.Peers;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Contracts;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What an owner does with an open proposal, and how anyone looks at one. */
@Component
class ProposalDesk {
    private final Contracts contracts;
    private final Proposals proposals;
    private final Publication publication;
    private final Decisions decisions;
    private final Peers peers;

    ProposalDesk(Contracts contracts, Proposals proposals, Publication publication, Decisions decisions, Peers peers) {
        this.contracts = contracts;
        this.proposals = proposals;
        this.publication = publication;
        this.decisions = decisions;
        this.peers = peers;
    }

    /** @param source the content that the caller means to publish, if it says */
    void publish(Caller caller, ProposalId id, Passage passage, @Nullable String source) {
        asOwner(caller, id, "publish", (contract, proposal) -> {
            if (source != null && !source.equals(proposal.draft().source())) {
                throw Refusal.conflict(
                        "proposal-amended", "The proposal was amended since you looked. Check it again.");
            }
            if (proposal.draft().newMajor()) {
                peers.requireKafka();
            }
            publication.publish(contract, proposal, passage);
        });
    }

    /** Releases a hold, and has the proposal publish itself as soon as it can. */
    void publishWhenReady(Caller caller, ProposalId id) {
        asOwner(caller, id, "publish", (contract, proposal) -> {
            proposal.revise(proposals.reviewAgain(contract, proposal, Wishes.WHEN_READY));
            if (publication.ready(contract, proposal)) {
                publication.publish(contract, proposal, Passage.PLAIN);
            }
        });
    }

    void extend(
            Caller caller,
            ProposalId id,
            Predicate<ConsumerId> which,
            UnaryOperator<Instant> newDeadline,
            @Nullable String reason) {
        asOwner(
                caller,
                id,
                "extend",
                (contract, proposal) -> proposal.extend(which, newDeadline, reason, decisions.now()));
    }

    void withdraw(Caller caller, ProposalId id, @Nullable String reason) {
        asOwner(caller, id, "withdraw", (contract, proposal) -> {
            proposal.withdraw(contract.owner(), reason, decisions.now());
            contract.unlist(id);
        });
    }

    ProposalAnswer show(ProposalId id) {
        return show(id, true);
    }

    /** Waits for the other services only where lag is all that has held the proposal up. */
    ProposalAnswer showInList(ProposalId id) {
        return show(id, false);
    }

    private ProposalAnswer show(ProposalId id, boolean caughtUp) {
        ContractId contractId = proposals.ask(id, Proposal::contract);
        return decisions.consider(() -> {
            Contract contract = contracts.load(contractId);
            Proposal proposal = proposals.load(id);
            List<Blocker> blockers = List.of();
            List<DormantReader> dormant = proposal.dormantAtOpening();
            if (proposal.state() == Proposal.State.OPEN) {
                Review review = proposals.reviewAgain(contract, proposal, Wishes.NONE);
                dormant = review.dormant();
                blockers = caughtUp || proposal.deferred()
                        ? publication.blockers(contract, review, proposal)
                        : publication.knownBlockers(contract, review, proposal);
                Refusal refusal = publication.refusalOf(contract, review).orElse(null);
                if (refusal != null) {
                    // Its number or its location was taken after it was opened.
                    blockers = Stream.concat(
                                    Stream.of(Blocker.general(Blocker.Reason.REFUSED, null, refusal.detail())),
                                    blockers.stream())
                            .toList();
                }
            }
            return ProposalAnswer.of(proposal, dormant, blockers, decisions.now());
        });
    }

    private void asOwner(Caller caller, ProposalId id, String verb, BiConsumer<Contract, Proposal> action) {
        ContractId contractId = proposals.contractOf(id, caller);
        boolean givesNotice = proposals.ask(id, proposal -> proposal.draft().newMajor());
        if (givesNotice) {
            peers.catchUp(contractId);
        }
        decisions.decide(caller.actor(), () -> {
            Contract contract = contracts.loadOwned(contractId, caller, verb + " a proposal of " + contractId);
            Proposal proposal = proposals.load(id);
            proposal.requireOpen();
            action.accept(contract, proposal);
        });
        if (givesNotice) {
            peers.catchUp(contractId);
        }
    }
}
