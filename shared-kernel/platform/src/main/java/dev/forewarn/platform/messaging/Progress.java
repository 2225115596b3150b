package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.Source;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import org.bson.Document;

/** How far this service has come in each other service's log. All replicas share it. */
final class Progress {
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

    private final MongoCollection<Document> sources;

    /**
     * @param handled all events up to this one are handled or parked
     * @param ahead the later ones that are too
     * @param currentAt all that the source had stored by this time is handled or parked
     * @param answered the latest {@code ASK} of ours that the source has answered
     */
    record Position(long handled, Set<Long> ahead, Instant currentAt, Instant answered) {}

    Progress(MongoDatabase database) {
        sources = database.getCollection("inbox");
    }

    Position of(Source source) {
        Document stored =
                requireNonNullElse(sources.find(Filters.eq(source.toString())).first(), new Document());
        return new Position(
                stored.get("handled", 0L),
                Set.copyOf(stored.getList("ahead", Long.class, List.of())),
                instant(stored.get("currentAt", 0L)),
                instant(stored.get("answered", 0L)));
    }

    void handled(Source source, long upTo, NavigableSet<Long> besides) {
        sources.updateOne(
                Filters.eq(source.toString()),
                Updates.combine(
                        Updates.max("handled", upTo), Updates.set("ahead", List.copyOf(besides.tailSet(upTo, false)))),
                UPSERT);
    }

    void reached(Signal mark) {
        sources.updateOne(
                Filters.eq(mark.from().toString()),
                Updates.combine(
                        Updates.max("currentAt", nanos(mark.sentAt())),
                        Updates.max("answered", nanos(requireNonNullElse(mark.answering(), Instant.EPOCH)))),
                UPSERT);
    }

    private static long nanos(Instant instant) {
        return Duration.between(Instant.EPOCH, instant).toNanos();
    }

    private static Instant instant(long nanos) {
        return Instant.EPOCH.plusNanos(nanos);
    }
}
