package dev.forewarn.registry.proposal;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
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
class ProposalActions {
    private final Contracts contracts;
    private final Proposals proposals;
    private final VersionPublisher publisher;
    private final Decisions decisions;
    private final PeerServices peers;

    ProposalActions(
            Contracts contracts,
            Proposals proposals,
            VersionPublisher publisher,
            Decisions decisions,
            PeerServices peers) {
        this.contracts = contracts;
        this.proposals = proposals;
        this.publisher = publisher;
        this.decisions = decisions;
        this.peers = peers;
    }

    /** @param source the content that the caller means to publish, if it says */
    void publish(Caller caller, ProposalId id, GateRequest gateRequest, @Nullable String source) {
        asOwner(caller, id, "publish", (contract, proposal) -> {
            if (source != null && !source.equals(proposal.draft().source())) {
                throw Refusal.conflict(
                        "proposal-amended", "The proposal was amended since you looked. Check it again.");
            }
            if (proposal.draft().newMajor()) {
                peers.requireKafka();
            }
            publisher.publish(contract, proposal, gateRequest);
        });
    }

    /** Releases a hold, and has the proposal publish itself as soon as it can. */
    void publishWhenReady(Caller caller, ProposalId id) {
        asOwner(caller, id, "publish", (contract, proposal) -> {
            proposal.revise(proposals.reviewAgain(contract, proposal, ProposalOptions.WHEN_READY));
            if (publisher.ready(contract, proposal)) {
                publisher.publish(contract, proposal, GateRequest.PLAIN);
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

    ProposalResponse show(ProposalId id) {
        return show(id, true);
    }

    /** Waits for the other services only where lag is all that has held the proposal up. */
    ProposalResponse showInList(ProposalId id) {
        return show(id, false);
    }

    private ProposalResponse show(ProposalId id, boolean caughtUp) {
        ContractId contractId = proposals.ask(id, Proposal::contract);
        return decisions.consider(() -> {
            Contract contract = contracts.load(contractId);
            Proposal proposal = proposals.load(id);
            List<Blocker> blockers = List.of();
            List<DormantReader> dormant = proposal.dormantAtOpening();
            if (proposal.state() == Proposal.State.OPEN) {
                ChangeReview review = proposals.reviewAgain(contract, proposal, ProposalOptions.NONE);
                dormant = review.dormant();
                blockers = caughtUp || proposal.deferred()
                        ? publisher.blockers(contract, review, proposal)
                        : publisher.knownBlockers(contract, review, proposal);
                Refusal refusal = publisher.refusalOf(contract, review).orElse(null);
                if (refusal != null) {
                    // Its number or its location was taken after it was opened.
                    blockers = Stream.concat(
                                    Stream.of(Blocker.general(Blocker.Reason.REFUSED, null, refusal.detail())),
                                    blockers.stream())
                            .toList();
                }
            }
            return ProposalResponse.of(proposal, dormant, blockers, decisions.now());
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
