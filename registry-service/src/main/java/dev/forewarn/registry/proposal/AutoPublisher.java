package dev.forewarn.registry.proposal;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.consumer.Passage;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.Peers;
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
    private final Publication publication;
    private final Decisions decisions;
    private final Peers peers;

    AutoPublisher(
            ProposalList list,
            Contracts contracts,
            Proposals proposals,
            Publication publication,
            Decisions decisions,
            Peers peers) {
        this.list = list;
        this.contracts = contracts;
        this.proposals = proposals;
        this.publication = publication;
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
        if ((automatic || proposal.deferred()) && publication.ready(contract, proposal)) {
            publication.publish(contract, proposal, Passage.PLAIN);
        } else if (proposal.deferred() && peers.lag(contract.id()).isEmpty()) {
            // The news has shown whom it hurts. From here on its owner says when, as for any other proposal.
            proposal.endDeferral();
        }
    }
}
