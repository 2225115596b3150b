package dev.forewarn.registry.proposal;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.sweep.Sweep;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Contracts;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Publishes the proposals whose owners asked for that, or that only lag held up, once nothing blocks them. */
@Component
class AutoPublisher implements Sweep {
    private final ProposalList list;
    private final Contracts contracts;
    private final Proposals proposals;
    private final VersionPublisher publisher;
    private final Decisions decisions;
    private final PeerServices peers;

    AutoPublisher(
            ProposalList list,
            Contracts contracts,
            Proposals proposals,
            VersionPublisher publisher,
            Decisions decisions,
            PeerServices peers) {
        this.list = list;
        this.contracts = contracts;
        this.proposals = proposals;
        this.publisher = publisher;
        this.decisions = decisions;
        this.peers = peers;
    }

    @Override
    public void sweep() {
        Sweep.each(list.automatic(), id -> {
            ContractId contract = proposals.ask(id, Proposal::contract);
            decisions.decide(Actor.SYSTEM, () -> publishIfDue(contracts.load(contract), proposals.load(id)));
        });
    }

    @Override
    public boolean mayHaveWorkBy(Instant time) {
        return !list.automatic().isEmpty();
    }

    private void publishIfDue(Contract contract, Proposal proposal) {
        boolean automatic =
                proposal.state() == Proposal.State.OPEN && proposal.draft().autoPublish();
        if ((automatic || proposal.deferred()) && publisher.ready(contract, proposal)) {
            publisher.publish(contract, proposal, GateRequest.PLAIN);
        } else if (proposal.deferred() && peers.lag(contract.id()).isEmpty()) {
            // The news has shown whom it hurts. From here on its owner says when, as for any other proposal.
            proposal.endDeferral();
        }
    }
}
