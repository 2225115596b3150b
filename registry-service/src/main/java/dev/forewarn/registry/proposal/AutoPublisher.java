package dev.forewarn.registry.proposal;

import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.sweep.Sweep;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.ContractChanges;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Publishes the proposals whose owners asked for that, or that only lag held up, once nothing blocks them. */
@Component
record AutoPublisher(
        ProposalList list, ContractChanges changes, Proposals proposals, VersionPublisher publisher, PeerServices peers)
        implements Sweep {

    @Override
    public void sweep() {
        Sweep.each(
                list.automatic(),
                id -> changes.bySystem(
                        proposals.ask(id, Proposal::contract), contract -> publishIfDue(contract, proposals.load(id))));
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
            // The lag is over, and it hurts somebody. From here on its owner says when, as for any other proposal.
            proposal.endDeferral();
        }
    }
}
