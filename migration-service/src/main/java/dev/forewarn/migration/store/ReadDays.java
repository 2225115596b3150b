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
import dev.forewarn.migration.readership.ReadWindows;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.springframework.stereotype.Component;

/**
 * Stores on which days each reader read each field, to find its longest gap between reads (R11). Time is cut into
 * stretches shorter than any gap that matters, and each keeps only its first and last day. Writes are idempotent.
 */
@Component
public class ReadDays {
    private static final int DAYS_PER_STRETCH = 20;
    private static final String READER = "reader";
    private static final String NAME = "name";

    private final MongoCollection<Document> stretches;
    private final Cache<Entry, Boolean> stored =
            Caffeine.newBuilder().maximumSize(200_000).executor(Runnable::run).build();

    /**
     * @param name the reader's original name, if a claim counts it as a consumer of another name; otherwise empty
     * @param fields empty for reads that named no field
     */
    public record Entry(ReaderKey reader, String name, LocalDate day, List<String> fields) {
        /** Makes the entry for reads that were reported under the name {@code cameAs}. */
        public static Entry of(ReaderKey reader, ConsumerId cameAs, LocalDate day, List<String> fields) {
            boolean merged = cameAs.team() == null
                    && !cameAs.name().equals(reader.consumer().name());
            return new Entry(reader, merged ? cameAs.name() : "", day, fields);
        }
    }

    private record Span(long first, long last) {
        Span with(Span other) {
            return new Span(Math.min(first, other.first), Math.max(last, other.last));
        }
    }

    ReadDays(MongoDatabase database) {
        stretches = database.getCollection("read_days");
        stretches.createIndex(Indexes.ascending(READER));
    }

    /** Stores the entries durably. Returns true if any was not known to be stored already. */
    public boolean add(Collection<Entry> entries) {
        List<Entry> unstored = entries.stream()
                .filter(entry -> stored.getIfPresent(entry) == null)
                .toList();
        if (!unstored.isEmpty()) {
            stretches.bulkWrite(unstored.stream().map(ReadDays::merge).toList(), new BulkWriteOptions().ordered(false));
            unstored.forEach(entry -> stored.put(entry, true));
        }
        return !unstored.isEmpty();
    }

    /** Copies the days of each key in the map to its value, with new names for their fields. */
    void copy(Map<ReaderKey, ReaderKey> copies, UnaryOperator<String> newName) {
        Map<String, ReaderKey> byKey = new TreeMap<>();
        copies.keySet().forEach(from -> byKey.put(from.key(), from));
        List<Entry> entries = new ArrayList<>();
        for (Document stretch : stretches.find(Filters.in(READER, List.copyOf(byKey.keySet())))) {
            ReaderKey from = requireNonNull(byKey.get(stretch.getString(READER)));
            ConsumerId cameAs = nameIn(stretch).isEmpty() ? from.consumer() : new ConsumerId(null, nameIn(stretch));
            ReaderKey to = requireNonNull(copies.get(from));
            Map<Long, List<String>> fieldsByDay = new TreeMap<>();
            spansOf(stretch)
                    .forEach((field, span) -> Stream.of(span.first(), span.last())
                            .forEach(day -> fieldsByDay
                                    .computeIfAbsent(day, key -> new ArrayList<>())
                                    .add(field.equals(ReadWindows.UNNAMED) ? field : newName.apply(field))));
            fieldsByDay.forEach((day, fields) -> entries.add(Entry.of(to, cameAs, LocalDate.ofEpochDay(day), fields)));
        }
        add(entries);
    }

    /** Returns the longest gaps of these readers, by {@link ReaderKey#key}. */
    Map<String, ReadWindows.Gaps> gapsOf(List<String> readers) {
        return stretches.find(Filters.in(READER, readers)).into(new ArrayList<>()).stream()
                .collect(Collectors.groupingBy(
                        stretch -> stretch.getString(READER),
                        Collectors.collectingAndThen(Collectors.toList(), ReadDays::longestGaps)));
    }

    /** Measures each name behind a consumer on its own too, as a weekly job would hide a quarterly job's gaps (R11). */
    private static ReadWindows.Gaps longestGaps(List<Document> ofOneConsumer) {
        return ofOneConsumer.stream().collect(Collectors.groupingBy(ReadDays::nameIn)).values().stream()
                .map(ReadDays::gapsIn)
                .reduce(gapsIn(ofOneConsumer), ReadWindows.Gaps::orLonger);
    }

    private static String nameIn(Document stretch) {
        return stretch.get(NAME, "");
    }

    private static ReadWindows.Gaps gapsIn(List<Document> ofOneReader) {
        List<Span> whole = new ArrayList<>();
        Map<String, List<Span>> byField = new HashMap<>();
        for (Document stretch : ofOneReader) {
            Map<String, Span> spans = spansOf(stretch);
            spans.values().stream().reduce(Span::with).ifPresent(whole::add);
            spans.forEach((field, span) ->
                    byField.computeIfAbsent(field, key -> new ArrayList<>()).add(span));
        }
        Map<String, Duration> gaps = new HashMap<>();
        byField.forEach((field, spans) -> gaps.put(field, longestGap(spans)));
        return new ReadWindows.Gaps(longestGap(whole), gaps);
    }

    private static Duration longestGap(List<Span> spans) {
        spans.sort(Comparator.comparingLong(Span::first));
        long longest = 0;
        long readUntil = Long.MIN_VALUE;
        for (Span span : spans) {
            longest = readUntil == Long.MIN_VALUE ? 0 : Math.max(longest, span.first() - readUntil);
            readUntil = Math.max(readUntil, span.last());
        }
        return Duration.ofDays(longest);
    }

    private static Map<String, Span> spansOf(Document stretch) {
        Document last = stretch.get("last", new Document());
        Map<String, Span> spans = new HashMap<>();
        stretch.get("first", new Document())
                .forEach((name, first) ->
                        spans.put(LastReadsDocuments.unescaped(name), new Span((Long) first, last.getLong(name))));
        return spans;
    }

    private static WriteModel<Document> merge(Entry entry) {
        long day = entry.day().toEpochDay();
        List<Bson> updates = new ArrayList<>(
                List.of(Updates.setOnInsert(READER, entry.reader().key()), Updates.setOnInsert(NAME, entry.name())));
        for (String field : entry.fields().isEmpty() ? Set.of(ReadWindows.UNNAMED) : new TreeSet<>(entry.fields())) {
            updates.add(Updates.min("first." + LastReadsDocuments.escaped(field), day));
            updates.add(Updates.max("last." + LastReadsDocuments.escaped(field), day));
        }
        return new UpdateOneModel<>(
                Filters.eq(day / DAYS_PER_STRETCH + " " + entry.reader().key() + "\n" + entry.name()),
                Updates.combine(updates),
                new UpdateOptions().upsert(true));
    }
}
