package dev.forewarn.registry.proposal;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.Freshness;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import dev.forewarn.platform.view.Shelf;
import dev.forewarn.platform.view.View;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The ids of proposals, oldest first, by what lists and the sweep look for. */
@Component
class ProposalList implements View {
    private final Proposals proposals;
    private final Freshness freshness;
    private final Shelf<ProposalId> shelf;

    ProposalList(Proposals proposals, Freshness freshness, MongoDatabase database) {
        this.proposals = proposals;
        this.freshness = freshness;
        this.shelf = new Shelf<>(database, "proposals", ProposalId.class, "contract", "state", "automatic");
    }

    Page<ProposalId> page(
            Caller caller,
            @Nullable ContractId contract,
            Proposal.@Nullable State state,
            @Nullable String ref,
            Paging paging) {
        freshness.await();
        List<Bson> filters = Shelf.where("contract", contract, "state", state, "ref", ref);
        filters.add(caller.sight("contract"));
        return shelf.page(filters, paging);
    }

    /** The open ones that are to publish themselves. */
    List<ProposalId> automatic() {
        freshness.await();
        return shelf.all(List.of(Filters.eq("automatic", true)));
    }

    @Override
    public void update(List<LoggedEvent> events) {
        shelf.put(proposals.changedBy(
                events,
                proposal -> new Shelf.Item<>(
                        Shelf.keyAt(proposal.openedAt(), proposal.id()),
                        new Document("contract", proposal.contract().value())
                                .append("state", proposal.state().name())
                                .append("ref", proposal.draft().ref())
                                .append(
                                        "automatic",
                                        proposal.state() == Proposal.State.OPEN
                                                && (proposal.draft().autoPublish() || proposal.deferred())),
                        proposal.id())));
    }

    @Override
    public void clear() {
        shelf.clear();
    }
}
