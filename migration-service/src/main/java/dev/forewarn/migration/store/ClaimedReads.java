package dev.forewarn.migration.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.migration.readership.LastReads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.Document;
import org.springframework.stereotype.Component;

/**
 * Keeps the reads that claims have given to teams, under the readers' original names. A team that claims the same
 * reader later gets them from here, so the first claim takes nothing away from it.
 */
@Component
public class ClaimedReads {
    private static final String GIVEN_TO = "givenTo";

    private final MongoCollection<Document> collection;
    private final Map<ReaderKey, Entry> pending = new ConcurrentHashMap<>();

    /**
     * @param reader the unclaimed reader, which has no team
     * @param givenTo the consumers that have all these reads
     */
    public record Entry(ReaderKey reader, LastReads lastReads, List<ConsumerId> givenTo) {
        /** Keeps the earlier {@code givenTo}, as only {@link ClaimedReads#gave} gives a consumer the past reads. */
        public Entry plus(Entry later) {
            return new Entry(reader, lastReads.plus(later.lastReads), givenTo);
        }
    }

    ClaimedReads(MongoDatabase database) {
        collection = database.getCollection("claimed_reads");
    }

    public void add(Collection<Entry> entries) {
        entries.forEach(entry -> pending.merge(entry.reader(), entry, Entry::plus));
    }

    /** Makes all that was added durable. */
    public void flush() {
        Map<ReaderKey, Entry> flushed = new HashMap<>(pending);
        if (!flushed.isEmpty()) {
            collection.bulkWrite(flushed.values().stream()
                    .map(entry -> LastReadsDocuments.merge(
                            entry.reader(), entry.lastReads(), Updates.setOnInsert(GIVEN_TO, texts(entry.givenTo()))))
                    .toList());
            flushed.forEach(pending::remove);
        }
    }

    public List<Entry> all() {
        flush();
        return collection
                .find()
                .map(stored -> new Entry(
                        LastReadsDocuments.readerOf(stored),
                        LastReadsDocuments.lastReadsOf(stored),
                        stored.getList(GIVEN_TO, String.class).stream()
                                .map(ConsumerId::parse)
                                .toList()))
                .into(new ArrayList<>());
    }

    public void gave(ReaderKey reader, List<ConsumerId> consumers) {
        collection.updateOne(Filters.eq(reader.key()), Updates.set(GIVEN_TO, texts(consumers)));
    }

    private static List<String> texts(List<ConsumerId> consumers) {
        return consumers.stream().map(ConsumerId::toString).toList();
    }
}
