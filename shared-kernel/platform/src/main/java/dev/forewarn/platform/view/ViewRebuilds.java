package dev.forewarn.platform.view;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bson.Document;

/** Stores which views are being rebuilt, and how far each has come. All replicas share it. */
public final class ViewRebuilds {
    private static final String COLLECTION = "rebuilds";

    private final MongoCollection<Document> rebuilds;
    private final Supplier<List<Rebuild>> all;

    /** @param position the last event that it has seen; below zero until the view is emptied */
    record Rebuild(String view, Instant askedAt, long position) {}

    public ViewRebuilds(MongoDatabase database, CollectionWatch watch) {
        rebuilds = database.getCollection(COLLECTION);
        all = watch.remembering(COLLECTION, () -> List.copyOf(stored()));
    }

    public Set<String> names() {
        return all().stream().map(Rebuild::view).collect(Collectors.toSet());
    }

    List<Rebuild> all() {
        return all.get();
    }

    private List<Rebuild> stored() {
        return rebuilds.find()
                .map(stored -> new Rebuild(
                        stored.getString("_id"),
                        Instant.ofEpochMilli(stored.getLong("askedAt")),
                        stored.getLong("position")))
                .into(new ArrayList<>());
    }

    /** Asks for a rebuild. One that is already under way is not restarted. */
    void ask(String view, Instant now) {
        rebuilds.updateOne(
                Filters.eq(view),
                Updates.combine(
                        Updates.setOnInsert("askedAt", now.toEpochMilli()), Updates.setOnInsert("position", -1L)),
                new UpdateOptions().upsert(true));
    }

    void reached(String view, long position) {
        rebuilds.updateOne(Filters.eq(view), Updates.set("position", position));
    }

    void finish(String view) {
        rebuilds.deleteOne(Filters.eq(view));
    }
}
