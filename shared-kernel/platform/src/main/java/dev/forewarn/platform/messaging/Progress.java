package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.Source;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import org.bson.Document;

/** How far this service has come in each other service's log. All replicas share it. */
final class Progress {
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

    private final MongoCollection<Document> sources;

    /**
     * @param handled all events up to this one are handled, parked or in the backlog
     * @param ahead the later ones that are too
     * @param currentAt all that the source had stored by this time has come that far
     */
    record Position(long handled, Set<Long> ahead, Instant currentAt) {}

    Progress(MongoDatabase database) {
        sources = database.getCollection("inbox");
    }

    Position of(Source source) {
        return requireNonNull(of(List.of(source)).get(source));
    }

    Map<Source, Position> of(List<Source> wanted) {
        Map<String, Document> found = new HashMap<>();
        sources.find(Filters.in("_id", wanted.stream().map(Source::toString).toList()))
                .forEach(stored -> found.put(stored.getString("_id"), stored));
        Map<Source, Position> positions = new EnumMap<>(Source.class);
        for (Source source : wanted) {
            Document stored = found.getOrDefault(source.toString(), new Document());
            positions.put(
                    source,
                    new Position(
                            stored.get("handled", 0L),
                            Set.copyOf(stored.getList("ahead", Long.class, List.of())),
                            instant(stored.get("currentAt", 0L))));
        }
        return positions;
    }

    void handled(Source source, long upTo, NavigableSet<Long> besides) {
        sources.updateOne(
                Filters.eq(source.toString()),
                Updates.combine(
                        Updates.max("handled", upTo), Updates.set("ahead", List.copyOf(besides.tailSet(upTo, false)))),
                UPSERT);
    }

    void reached(Signal mark) {
        sources.updateOne(Filters.eq(mark.from().toString()), Updates.max("currentAt", nanos(mark.sentAt())), UPSERT);
    }

    private static long nanos(Instant instant) {
        return Duration.between(Instant.EPOCH, instant).toNanos();
    }

    private static Instant instant(long nanos) {
        return Instant.EPOCH.plusNanos(nanos);
    }
}
