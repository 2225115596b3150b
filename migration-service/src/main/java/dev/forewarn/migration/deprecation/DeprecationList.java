package dev.forewarn.migration.deprecation;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.forewarn.engine.model.FieldPath;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.migration.readership.Target;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.Freshness;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import dev.forewarn.platform.view.Shelf;
import dev.forewarn.platform.view.View;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The ids of deprecations, oldest first, by what lists and the sweep look for. */
@Component
class DeprecationList implements View {
    private final Deprecations deprecations;
    private final Freshness freshness;
    private final Shelf<DeprecationId> shelf;

    DeprecationList(Deprecations deprecations, Freshness freshness, MongoDatabase database) {
        this.deprecations = deprecations;
        this.freshness = freshness;
        this.shelf = new Shelf<>(database, "deprecations", DeprecationId.class, "contract", "state", "retireAt");
    }

    /** Each part that is given must match. {@code field} may leave out the model, and differ in case. */
    record Query(
            @Nullable ContractId contract,
            @Nullable Integer major,
            @Nullable String field,
            @Nullable List<Deprecation.State> state) {}

    Page<DeprecationId> page(Caller caller, Query query, Paging paging) {
        freshness.await();
        String field = query.field() == null ? null : query.field().toLowerCase(Locale.ROOT);
        List<Bson> filters = Shelf.where(
                "contract", query.contract(), "major", query.major(), "field", field, "state", query.state());
        filters.add(caller.sight("contract"));
        return shelf.page(filters, paging);
    }

    /** Those that are to retire by themselves, and whose sunset has come. */
    List<DeprecationId> due(Instant now) {
        freshness.await();
        return shelf.all(List.of(Filters.lte("retireAt", now.toEpochMilli())));
    }

    @Override
    public void update(List<LoggedEvent> events) {
        shelf.put(deprecations.changedBy(events, DeprecationList::item));
    }

    @Override
    public void clear() {
        shelf.clear();
    }

    private static Shelf.Item<DeprecationId> item(Deprecation deprecation) {
        Target target = deprecation.target();
        List<String> spellings = Stream.ofNullable(target.field())
                .flatMap(field -> Stream.of(field, FieldPath.parse(field).withoutModel()))
                .map(field -> field.toLowerCase(Locale.ROOT))
                .toList();
        boolean automatic = deprecation.state() == Deprecation.State.ANNOUNCED && deprecation.autoRetire();
        Document labels = new Document("contract", target.contract().value())
                .append("major", String.valueOf(target.major()))
                .append("field", spellings)
                .append("state", deprecation.state().name())
                .append("retireAt", automatic ? deprecation.timeline().sunset().toEpochMilli() : null);
        return new Shelf.Item<>(
                Shelf.keyAt(deprecation.timeline().announcedAt(), deprecation.id()), labels, deprecation.id());
    }
}
