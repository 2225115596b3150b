package dev.forewarn.notification.delivery;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Updates;
import dev.forewarn.notification.carrier.Message;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import dev.forewarn.platform.view.Shelf;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.springframework.stereotype.Component;

/** Where deliveries are kept. */
@Component
class Outbox {
    private static final String DUE_AT = "dueAt";
    private static final String TO_LOOK_INTO = "toLookInto";

    private final Shelf<Delivery> shelf;
    private final MongoCollection<Document> labels;

    Outbox(MongoDatabase database) {
        String name = "deliveries";
        shelf = new Shelf<>(
                database, name, Delivery.class, "id", "team", "contract", "cause", "notice", "state", TO_LOOK_INTO);
        labels = database.getCollection(name);
    }

    Optional<Delivery> find(String id) {
        return shelf.all(Shelf.where("id", id)).stream().findFirst();
    }

    /** One that is there already stays as it is. */
    void add(List<Delivery> deliveries) {
        Set<String> seen = new HashSet<>();
        shelf.put(deliveries.stream()
                .filter(delivery ->
                        seen.add(delivery.id()) && find(delivery.id()).isEmpty())
                .map(Outbox::item)
                .toList());
    }

    void save(Delivery delivery) {
        shelf.put(List.of(item(delivery)));
    }

    Set<String> lanesDue(Instant now) {
        return labels.find(Filters.and(due(now)))
                .projection(Projections.include("lane"))
                .map(delivery -> delivery.getString("lane"))
                .into(new HashSet<>());
    }

    List<Delivery> dueIn(String lane, Instant now) {
        List<Bson> filters = due(now);
        filters.add(Filters.eq("lane", lane));
        return shelf.all(filters);
    }

    /** Those of a notice that takes an answer, which got stuck since they were last looked into. */
    List<Delivery> toLookInto() {
        return shelf.all(List.of(Filters.eq(TO_LOOK_INTO, true)));
    }

    void lookedInto(Delivery delivery) {
        labels.updateOne(Filters.eq(delivery.place()), Updates.set(TO_LOOK_INTO, false));
    }

    List<Delivery> all(List<Bson> filters) {
        return shelf.all(filters);
    }

    Page<Delivery> page(List<Bson> filters, Paging paging) {
        return shelf.page(filters, paging);
    }

    private static List<Bson> due(Instant now) {
        List<Bson> filters = Shelf.where("state", DeliveryState.PENDING);
        filters.add(Filters.lte(DUE_AT, now.toEpochMilli()));
        return filters;
    }

    private static Shelf.Item<Delivery> item(Delivery delivery) {
        Message message = delivery.message();
        Instant dueAt = delivery.dueAt();
        boolean worrying =
                message.kind().takesAnswer() && delivery.stuck() && delivery.state() != DeliveryState.SKIPPED;
        Document labels = new Document("id", delivery.id())
                .append("team", message.team().value())
                .append("channel", delivery.route().channel())
                .append("contract", Objects.toString(message.contract(), null))
                .append("cause", Objects.toString(message.cause(), null))
                .append("notice", Objects.toString(message.notice(), null))
                .append("state", delivery.state().name())
                .append("lane", delivery.route().lane())
                .append(DUE_AT, dueAt == null ? null : dueAt.toEpochMilli())
                .append(TO_LOOK_INTO, worrying);
        return new Shelf.Item<>(delivery.place(), labels, delivery);
    }
}
