package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.view.CollectionWatch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bson.Document;

/** Stores how far this service has handled each other service's log. All replicas share it. */
final class InboxProgress {
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

    private final MongoCollection<Document> sources;
    private final Supplier<Map<String, Document>> stored;

    /**
     * @param handled all events up to this number are handled, parked or in the backlog
     * @param ahead the later events of which that is also true
     * @param currentAt the time of the source's latest watermark that the inbox has caught up with
     */
    record Position(long handled, Set<Long> ahead, Instant currentAt) {}

    InboxProgress(MongoDatabase database, CollectionWatch watch) {
        sources = database.getCollection("inbox");
        stored = watch.remembering(
                "inbox",
                () -> sources.find().into(new ArrayList<>()).stream()
                        .collect(Collectors.toMap(source -> source.getString("_id"), source -> source)));
    }

    Position of(ServiceName source) {
        return requireNonNull(of(List.of(source)).get(source));
    }

    Map<ServiceName, Position> of(List<ServiceName> wanted) {
        Map<String, Document> found = stored.get();
        Map<ServiceName, Position> positions = new EnumMap<>(ServiceName.class);
        for (ServiceName source : wanted) {
            Document position = found.getOrDefault(source.toString(), new Document());
            positions.put(
                    source,
                    new Position(
                            position.get("handled", 0L),
                            Set.copyOf(position.getList("ahead", Long.class, List.of())),
                            Instant.EPOCH.plusNanos(position.get("currentAt", 0L))));
        }
        return positions;
    }

    void handled(ServiceName source, long upTo, NavigableSet<Long> besides) {
        sources.updateOne(
                Filters.eq(source.toString()),
                Updates.combine(
                        Updates.max("handled", upTo), Updates.set("ahead", List.copyOf(besides.tailSet(upTo, false)))),
                UPSERT);
    }

    void reached(Signal watermark) {
        long nanos = Duration.between(Instant.EPOCH, watermark.sentAt()).toNanos();
        sources.updateOne(Filters.eq(watermark.from().toString()), Updates.max("currentAt", nanos), UPSERT);
    }
}
