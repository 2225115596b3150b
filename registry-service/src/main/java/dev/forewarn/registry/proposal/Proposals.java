package dev.forewarn.registry.proposal;

import dev.forewarn.engine.model.Version;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.NoticeReconciler;
import dev.forewarn.registry.source.SourceStore;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** All proposals, and the means to keep the open ones in step with their contract. */
@Component
public class Proposals implements NoticeReconciler {
    private final Aggregates<Proposal> proposals;
    private final ChangeReviewer reviewer;
    private final SourceStore sources;

    Proposals(Decisions decisions, ChangeReviewer reviewer, SourceStore sources) {
        this.proposals = decisions.aggregates("proposal", Proposal.class, Proposal::new);
        this.reviewer = reviewer;
        this.sources = sources;
    }

    /** Takes a contract's open proposals into the current decision. */
    public List<Proposal> openOn(Contract contract) {
        return contract.openProposals().stream().map(this::load).toList();
    }

    @Override
    public void reconcileNotices(Contract contract) {
        openOn(contract).forEach(proposal -> proposal.revise(reviewAgain(contract, proposal, ProposalOptions.NONE)));
    }

    /** Opens a proposal in the current decision, and lists it on its contract. */
    Proposal open(Contract contract, ChangeReview review, Instant now) {

        ProposalId id = contract.listProposal();
        Proposal proposal = load(id);
        proposal.open(id, contract, review, now);
        return proposal;
    }

    ChangeReview reviewAgain(Contract contract, Proposal proposal, ProposalOptions options) {
        ProposedChange draft = proposal.draft();
        return reviewer.review(
                contract,
                sources.content(draft.source()),
                Version.parse(draft.version()),
                options.over(draft),
                proposal);
    }

    Proposal load(ProposalId id) {
        return proposals.load(id);
    }

    <R> R ask(ProposalId id, Function<Proposal, R> question) {
        return proposals.ask(id, question).orElseThrow(() -> Refusal.notFound("proposal", id));
    }

    /** A proposal on a contract that the caller may not see does not exist, as far as it can tell. */
    ContractId contractOf(ProposalId id, Caller caller) {
        return Optional.of(ask(id, Proposal::contract))
                .filter(caller::sees)
                .orElseThrow(() -> Refusal.notFound("proposal", id));
    }

    <R> List<R> changedBy(List<LoggedEvent> events, Function<Proposal, R> question) {
        return proposals.changedBy(events, question);
    }
}
