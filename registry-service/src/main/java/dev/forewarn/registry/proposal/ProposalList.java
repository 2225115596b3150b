package dev.forewarn.registry.proposal;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import dev.forewarn.platform.view.StoredView;
import dev.forewarn.platform.view.ViewFreshness;
import dev.forewarn.platform.view.ViewStore;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The ids of proposals, oldest first, by what lists and the sweep look for. */
@Component
class ProposalList extends StoredView<ProposalId> {
    private final Proposals proposals;

    ProposalList(Proposals proposals, ViewFreshness freshness, MongoDatabase database) {
        super(freshness, new ViewStore<>(database, "proposals", ProposalId.class, "contract", "state", "automatic"));
        this.proposals = proposals;
    }

    /** Each part that is given must match. */
    record Query(
            @Nullable ContractId contract,
            Proposal.@Nullable State state,
            @Nullable String ref) {}

    Page<ProposalId> page(Caller caller, Query query, Paging paging) {
        freshness.await();
        List<Bson> filters = ViewStore.where("contract", query.contract(), "state", query.state(), "ref", query.ref());
        filters.add(ViewStore.visibleTo(caller, "contract"));
        return store.page(filters, paging);
    }

    /** The open ones that are to publish themselves. */
    List<ProposalId> automatic() {
        freshness.await();
        return store.all(List.of(Filters.eq("automatic", true)));
    }

    @Override
    public void update(List<LoggedEvent> events) {
        store.put(proposals.changedBy(
                events,
                proposal -> new ViewStore.Item<>(
                        ViewStore.keyAt(proposal.openedAt(), proposal.id()),
                        new Document("contract", proposal.contract().value())
                                .append("state", proposal.state().name())
                                .append("ref", proposal.draft().ref())
                                .append(
                                        "automatic",
                                        proposal.state() == Proposal.State.OPEN
                                                && (proposal.draft().autoPublish() || proposal.deferred())),
                        proposal.id())));
    }
}
