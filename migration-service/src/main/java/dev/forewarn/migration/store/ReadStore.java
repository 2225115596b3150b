package dev.forewarn.migration.store;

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
import dev.forewarn.migration.readership.LastReads;
import dev.forewarn.migration.readership.ReadWindows;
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
 * Stores each consumer's reads: one document for its last reads, and one for each day's count. Reads gather in memory
 * until they are flushed, so storage and writes grow with consumers and days, and not with reads.
 */
@Component
public class ReadStore {
    private static final BulkWriteOptions UNORDERED = new BulkWriteOptions().ordered(false);

    private final MongoCollection<Document> lastReadsCollection;
    private final MongoCollection<Document> days;
    private final Cache<Day, Boolean> storedDays =
            Caffeine.newBuilder().maximumSize(200_000).build();
    private final ReadDays readDays;
    private final Object flushing = new Object();
    private Map<ReaderKey, LastReads> pendingLastReads = new HashMap<>();
    private Map<Day, Long> pendingCounts = new HashMap<>();

    /** One reader's day, in UTC. */
    public record Day(ReaderKey reader, LocalDate day) {}

    public record DayReads(LocalDate day, int major, long reads) {}

    public record History(LastReads lastReads, ReadWindows.Gaps gaps) {}

    ReadStore(MongoDatabase database, ReadDays readDays) {
        this.readDays = readDays;
        lastReadsCollection = database.getCollection("sightings");
        days = database.getCollection("reads");
        Stream.of("contract", "unclaimed", LastReadsDocuments.OLDEST)
                .forEach(field -> lastReadsCollection.createIndex(Indexes.ascending(field)));
        days.createIndex(Indexes.ascending("contract", "day"));
    }

    /** Adds reads. A consumer's first read of a day is durable when this returns. */
    public void add(Map<ReaderKey, LastReads> seen, Map<Day, Long> counts) {
        gather(seen, counts);
        if (counts.keySet().stream().anyMatch(day -> storedDays.getIfPresent(day) == null)) {
            flush();
        }
    }

    /** Makes all that was added durable. */
    public void flush() {
        synchronized (flushing) {
            Map<ReaderKey, LastReads> seen;
            Map<Day, Long> counts;
            synchronized (this) {
                seen = pendingLastReads;
                counts = pendingCounts;
                pendingLastReads = new HashMap<>();
                pendingCounts = new HashMap<>();
            }
            try {
                write(
                        lastReadsCollection,
                        seen.entrySet().stream()
                                .map(one -> LastReadsDocuments.merge(one.getKey(), one.getValue()))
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

    public LastReads lastReadsOf(ReaderKey reader) {
        return storedLastReads(List.of(reader)).getOrDefault(reader, LastReads.NEVER);
    }

    public Map<ReaderKey, History> historiesOf(List<ReaderKey> readers) {
        Map<ReaderKey, LastReads> seen = storedLastReads(readers);
        Map<String, ReadWindows.Gaps> gaps =
                readDays.gapsOf(readers.stream().map(ReaderKey::key).toList());
        Map<ReaderKey, History> histories = new LinkedHashMap<>();
        readers.forEach(reader -> histories.put(
                reader,
                new History(
                        seen.getOrDefault(reader, LastReads.NEVER),
                        gaps.getOrDefault(reader.key(), ReadWindows.Gaps.NONE))));
        return histories;
    }

    public Map<ConsumerId, LastReads> lastReadsOf(ContractId contract, int major) {
        flush();
        Map<ConsumerId, LastReads> found = new HashMap<>();
        for (Document stored : lastReadsCollection.find(
                Filters.and(Filters.eq("contract", contract.value()), Filters.eq("major", major)))) {
            found.put(LastReadsDocuments.readerOf(stored).consumer(), LastReadsDocuments.lastReadsOf(stored));
        }
        return found;
    }

    public List<ReaderKey> unclaimed() {
        flush();
        return lastReadsCollection
                .find(Filters.eq("unclaimed", true))
                .map(LastReadsDocuments::readerOf)
                .into(new ArrayList<>());
    }

    /** Copies the past reads of each key in the map to its value, renaming their fields, but no daily counts. */
    public void copy(Map<ReaderKey, ReaderKey> copies, UnaryOperator<String> newName) {
        Map<ReaderKey, LastReads> past = storedLastReads(copies.keySet());
        readDays.copy(copies, newName);
        past.forEach((from, lastReads) ->
                gather(Map.of(requireNonNull(copies.get(from)), lastReads.renamed(newName)), Map.of()));
        flush();
    }

    /** Copies one reader's past reads, which the caller supplies because they are kept in {@link ClaimedReads}. */
    public void copy(ReaderKey from, LastReads past, ReaderKey to) {
        readDays.copy(Map.of(from, to), UnaryOperator.identity());
        gather(Map.of(to, past), Map.of());
        flush();
    }

    /** Counts everything that a reader is known to read as read again at this time. */
    public void renew(ReaderKey reader, Instant at) {
        storedLastReads(List.of(reader))
                .values()
                .forEach(past -> gather(Map.of(reader, past.repeatedAt(at)), Map.of()));
        flush();
    }

    public void forget(ReaderKey reader) {
        lastReadsCollection.deleteOne(Filters.eq(reader.key()));
    }

    /**
     * Rechecks each reader with a read that may have lapsed, now that the usual window starts at {@code horizon}.
     *
     * @param recount returns the horizon at which to look at the reader again
     */
    public void forEachLapsing(Instant horizon, Function<ReaderKey, Optional<Instant>> recount) {
        List<Document> due = lastReadsCollection
                .find(Filters.lte(LastReadsDocuments.OLDEST, horizon.toEpochMilli()))
                .into(new ArrayList<>());
        Sweep.each(due, stored -> {
            ReaderKey reader = LastReadsDocuments.readerOf(stored);
            Bson next = recount.apply(reader)
                    .map(oldest -> Updates.set(LastReadsDocuments.OLDEST, oldest.toEpochMilli()))
                    .orElseGet(() -> Updates.unset(LastReadsDocuments.OLDEST));
            // If the reader was written meanwhile, this matches nothing, and the next sweep checks it again.
            lastReadsCollection.updateOne(
                    Filters.and(Filters.eq(reader.key()), Filters.eq("writes", stored.getLong("writes"))), next);
        });
    }

    public boolean anyLapsing(Instant horizon) {
        Bson lapsing = Filters.lte(LastReadsDocuments.OLDEST, horizon.toEpochMilli());
        return lastReadsCollection.find(lapsing).first() != null;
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

    private Map<ReaderKey, LastReads> storedLastReads(Collection<ReaderKey> readers) {
        flush();
        Map<ReaderKey, LastReads> seen = new LinkedHashMap<>();
        lastReadsCollection
                .find(Filters.in("_id", readers.stream().map(ReaderKey::key).toList()))
                .forEach(stored ->
                        seen.put(LastReadsDocuments.readerOf(stored), LastReadsDocuments.lastReadsOf(stored)));
        return seen;
    }

    private synchronized void gather(Map<ReaderKey, LastReads> seen, Map<Day, Long> counts) {
        seen.forEach((reader, lastReads) -> pendingLastReads.merge(reader, lastReads, LastReads::plus));
        counts.forEach((day, count) -> pendingCounts.merge(day, count, Long::sum));
    }

    private static WriteModel<Document> increment(Day day, long count) {
        ReaderKey reader = day.reader();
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
