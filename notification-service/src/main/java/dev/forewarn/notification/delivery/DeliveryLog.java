package dev.forewarn.notification.delivery;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.messaging.Peers;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import dev.forewarn.platform.view.Shelf;
import java.util.List;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Deliveries as a caller may see them: an external team its own, and anyone else all. */
@Component
public class DeliveryLog {
    private final Outbox outbox;
    private final Dispatcher dispatcher;
    private final Peers peers;

    DeliveryLog(Outbox outbox, Dispatcher dispatcher, Peers peers) {
        this.outbox = outbox;
        this.dispatcher = dispatcher;
        this.peers = peers;
    }

    /** Each part that is given must match. {@code state} takes several values. */
    record Query(
            @Nullable TeamId team,
            @Nullable String channel,
            @Nullable ContractId contract,
            @Nullable String proposal,
            @Nullable String deprecation,
            @Nullable String notice,
            @Nullable List<DeliveryState> state) {}

    public List<DeliveryAnswer> of(Caller caller, ProposalId proposal) {
        return outbox.all(seenBy(caller, Shelf.where("cause", proposal))).stream()
                .map(DeliveryAnswer::of)
                .toList();
    }

    Page<DeliveryAnswer> page(Caller caller, Query query, Paging paging) {
        List<Bson> filters = Shelf.where(
                "team", query.team(),
                "channel", query.channel(),
                "contract", query.contract(),
                "cause", query.proposal(),
                "cause", query.deprecation(),
                "notice", query.notice());
        filters.addAll(Shelf.where("team", filters.isEmpty() ? caller.team() : null, "state", query.state()));
        return outbox.page(seenBy(caller, filters), paging).map(DeliveryAnswer::of);
    }

    Delivery get(Caller caller, String id) {
        return outbox.all(seenBy(caller, Shelf.where("id", id))).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("delivery", id));
    }

    private List<Bson> seenBy(Caller caller, List<Bson> filters) {
        peers.catchUp();
        dispatcher.catchUp();
        filters.addAll(Shelf.where("team", caller.external() ? caller.team() : null));
        return filters;
    }
}
