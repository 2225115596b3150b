package dev.forewarn.migration.tally;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.migration.readership.ReadWindows;
import dev.forewarn.migration.readership.Sighting;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.springframework.stereotype.Component;

/**
 * The reads of each consumer: one document for its last times, and one for each day's count. Reads gather in memory
 * until they are flushed, so storage and writes grow with consumers and days, and not with reads.
 */
@Component
public class Tally {
    private static final BulkWriteOptions UNORDERED = new BulkWriteOptions().ordered(false);

    private final MongoCollection<Document> sightings;
    private final MongoCollection<Document> days;
    private final Cache<Day, Boolean> storedDays =
            Caffeine.newBuilder().maximumSize(200_000).build();
    private final ReadDays readDays;
    private final Object flushing = new Object();
    private Map<Reader, Sighting> pendingSightings = new HashMap<>();
    private Map<Day, Long> pendingCounts = new HashMap<>();

    /** One reader's day, in UTC. */
    public record Day(Reader reader, LocalDate day) {}

    public record DayReads(LocalDate day, int major, long reads) {}

    /** All that is known of one reader. */
    public record History(Sighting sighting, ReadWindows.Gaps gaps) {}

    Tally(MongoDatabase database, ReadDays readDays) {
        this.readDays = readDays;
        sightings = database.getCollection("sightings");
        days = database.getCollection("reads");
        Stream.of("contract", "unclaimed", SightingDocuments.OLDEST)
                .forEach(field -> sightings.createIndex(Indexes.ascending(field)));
        days.createIndex(Indexes.ascending("contract", "day"));
    }

    /** Takes reads in. A consumer's first read of a day is durable when this returns. */
    public void add(Map<Reader, Sighting> seen, Map<Day, Long> counts) {
        gather(seen, counts);
        if (counts.keySet().stream().anyMatch(day -> storedDays.getIfPresent(day) == null)) {
            flush();
        }
    }

    /** Makes all that was added durable. */
    public void flush() {
        synchronized (flushing) {
            Map<Reader, Sighting> seen;
            Map<Day, Long> counts;
            synchronized (this) {
                seen = pendingSightings;
                counts = pendingCounts;
                pendingSightings = new HashMap<>();
                pendingCounts = new HashMap<>();
            }
            try {
                write(
                        sightings,
                        seen.entrySet().stream()
                                .map(one -> SightingDocuments.merge(one.getKey(), one.getValue()))
                                .toList());
                write(
                        days,
                        counts.entrySet().stream()
                                .map(one -> increment(one.getKey(), one.getValue()))
                                .toList());
            } catch (RuntimeException notStored) {
                gather(seen, counts);
                throw notStored;
            }
            counts.keySet().forEach(day -> storedDays.put(day, true));
        }
    }

    public Sighting sightingOf(Reader reader) {
        return storedSightings(List.of(reader)).getOrDefault(reader, Sighting.NEVER);
    }

    public Map<Reader, History> historiesOf(List<Reader> readers) {
        Map<Reader, Sighting> seen = storedSightings(readers);
        Map<String, ReadWindows.Gaps> gaps =
                readDays.gapsOf(readers.stream().map(Reader::key).toList());
        Map<Reader, History> histories = new LinkedHashMap<>();
        readers.forEach(reader -> histories.put(
                reader,
                new History(
                        seen.getOrDefault(reader, Sighting.NEVER),
                        gaps.getOrDefault(reader.key(), ReadWindows.Gaps.NONE))));
        return histories;
    }

    public Map<ConsumerId, Sighting> sightingsOf(ContractId contract, int major) {
        flush();
        Map<ConsumerId, Sighting> found = new HashMap<>();
        for (Document stored :
                sightings.find(Filters.and(Filters.eq("contract", contract.value()), Filters.eq("major", major)))) {
            found.put(SightingDocuments.readerOf(stored).consumer(), SightingDocuments.sightingOf(stored));
        }
        return found;
    }

    public List<Reader> unclaimed() {
        flush();
        return sightings
                .find(Filters.eq("unclaimed", true))
                .map(SightingDocuments::readerOf)
                .into(new ArrayList<>());
    }

    /** Adds each key's past reads to those of its value, with new names for their fields. Counts by day stay where they are. */
    public void copy(Map<Reader, Reader> copies, UnaryOperator<String> newName) {
        Map<Reader, Sighting> past = storedSightings(copies.keySet());
        readDays.copy(copies, newName);
        past.forEach((from, sighting) ->
                gather(Map.of(requireNonNull(copies.get(from)), sighting.renamed(newName)), Map.of()));
        flush();
    }

    /** The same for one reader whose reads are kept elsewhere. */
    public void copy(Reader from, Sighting past, Reader to) {
        readDays.copy(Map.of(from, to), UnaryOperator.identity());
        gather(Map.of(to, past), Map.of());
        flush();
    }

    /** Has all that a reader is known to read count as read at this time. */
    public void renew(Reader reader, Instant at) {
        storedSightings(List.of(reader))
                .values()
                .forEach(past -> gather(Map.of(reader, past.repeatedAt(at)), Map.of()));
        flush();
    }

    public void forget(Reader reader) {
        sightings.deleteOne(Filters.eq(reader.key()));
    }

    /**
     * Hands over each reader that may have changed by the time that the usual window has this horizon.
     *
     * @param recount returns the horizon at which to look at the reader again
     */
    public void forEachLapsing(Instant horizon, Function<Reader, Optional<Instant>> recount) {
        List<Document> due = sightings
                .find(Filters.lte(SightingDocuments.OLDEST, horizon.toEpochMilli()))
                .into(new ArrayList<>());
        Sweep.each(due, stored -> {
            Reader reader = SightingDocuments.readerOf(stored);
            Bson next = recount.apply(reader)
                    .map(oldest -> Updates.set(SightingDocuments.OLDEST, oldest.toEpochMilli()))
                    .orElseGet(() -> Updates.unset(SightingDocuments.OLDEST));
            // If it was written meanwhile, the next sweep looks again.
            sightings.updateOne(
                    Filters.and(Filters.eq(reader.key()), Filters.eq("writes", stored.getLong("writes"))), next);
        });
    }

    public boolean anyLapsing(Instant horizon) {
        Bson lapsing = Filters.lte(SightingDocuments.OLDEST, horizon.toEpochMilli());
        return sightings.find(lapsing).first() != null;
    }

    /** The reads of each major on each day, both ends included. */
    public List<DayReads> readsOf(ContractId contract, LocalDate first, LocalDate last) {
        flush();
        Map<LocalDate, Map<Integer, Long>> sums = new TreeMap<>();
        Bson wanted = Filters.and(
                Filters.eq("contract", contract.value()),
                Filters.gte("day", first.toString()),
                Filters.lte("day", last.toString()));
        for (Document stored : days.find(wanted)) {
            sums.computeIfAbsent(LocalDate.parse(stored.getString("day")), day -> new TreeMap<>())
                    .merge(stored.getInteger("major"), stored.getLong("count"), Long::sum);
        }
        List<DayReads> reads = new ArrayList<>();
        sums.forEach((day, byMajor) -> byMajor.forEach((major, count) -> reads.add(new DayReads(day, major, count))));
        return reads;
    }

    private Map<Reader, Sighting> storedSightings(Collection<Reader> readers) {
        flush();
        Map<Reader, Sighting> seen = new LinkedHashMap<>();
        sightings
                .find(Filters.in("_id", readers.stream().map(Reader::key).toList()))
                .forEach(stored -> seen.put(SightingDocuments.readerOf(stored), SightingDocuments.sightingOf(stored)));
        return seen;
    }

    private synchronized void gather(Map<Reader, Sighting> seen, Map<Day, Long> counts) {
        seen.forEach((reader, sighting) -> pendingSightings.merge(reader, sighting, Sighting::plus));
        counts.forEach((day, count) -> pendingCounts.merge(day, count, Long::sum));
    }

    private static WriteModel<Document> increment(Day day, long count) {
        Reader reader = day.reader();
        return new UpdateOneModel<>(
                Filters.eq(day.day() + " " + reader.key()),
                Updates.combine(
                        Updates.setOnInsert("contract", reader.contract().value()),
                        Updates.setOnInsert("major", reader.major()),
                        Updates.setOnInsert("day", day.day().toString()),
                        Updates.inc("count", count)),
                new UpdateOptions().upsert(true));
    }

    private static void write(MongoCollection<Document> collection, List<WriteModel<Document>> writes) {
        if (!writes.isEmpty()) {
            collection.bulkWrite(writes, UNORDERED);
        }
    }
}
