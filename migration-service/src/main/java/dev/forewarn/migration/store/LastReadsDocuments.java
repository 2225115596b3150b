package dev.forewarn.migration.store;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.migration.readership.LastReads;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Maps {@link LastReads} to MongoDB. Its times are written with {@code $max}, so writes can repeat and overtake. */
final class LastReadsDocuments {
    /** The sweep rechecks a reader once this time is a whole window ago. A write lowers it to its oldest read. */
    static final String OLDEST = "oldest";

    private LastReadsDocuments() {}

    static WriteModel<Document> merge(ReaderKey reader, LastReads lastReads, Bson... more) {
        List<Bson> updates = new ArrayList<>(List.of(
                Updates.setOnInsert("contract", reader.contract().value()),
                Updates.setOnInsert("major", reader.major()),
                Updates.setOnInsert("consumer", reader.consumer().toString()),
                Updates.setOnInsert("unclaimed", reader.consumer().team() == null),
                Updates.inc("writes", 1L),
                Updates.min(
                        OLDEST,
                        lastReads
                                .oldestAfter(Instant.EPOCH)
                                .orElse(Instant.EPOCH)
                                .toEpochMilli()),
                Updates.max("last", lastReads.last().toEpochMilli()),
                Updates.max("unnamed", lastReads.unnamed().toEpochMilli())));
        updates.addAll(List.of(more));
        lastReads
                .fields()
                .forEach((field, at) -> updates.add(Updates.max("fields." + escaped(field), at.toEpochMilli())));
        lastReads
                .sources()
                .forEach((source, at) -> updates.add(Updates.max("sources." + escaped(source), at.toEpochMilli())));
        return new UpdateOneModel<>(
                Filters.eq(reader.key()), Updates.combine(updates), new UpdateOptions().upsert(true));
    }

    static ReaderKey readerOf(Document stored) {
        return new ReaderKey(
                new ContractId(stored.getString("contract")),
                stored.getInteger("major"),
                ConsumerId.parse(stored.getString("consumer")));
    }

    static LastReads lastReadsOf(Document stored) {
        return new LastReads(
                Instant.ofEpochMilli(stored.getLong("last")),
                Instant.ofEpochMilli(stored.getLong("unnamed")),
                times(stored.get("fields", new Document())),
                times(stored.get("sources", new Document())));
    }

    private static Map<String, Instant> times(Document stored) {
        Map<String, Instant> times = new TreeMap<>();
        stored.forEach((name, at) -> times.put(unescaped(name), Instant.ofEpochMilli((Long) at)));
        return times;
    }

    /** Escapes a user's text for a MongoDB path, where a dot, a dollar sign or a number would mean something else. */
    static String escaped(String name) {
        return "_" + URLEncoder.encode(name, StandardCharsets.UTF_8).replace(".", "%2E");
    }

    static String unescaped(String stored) {
        return URLDecoder.decode(stored.substring(1), StandardCharsets.UTF_8);
    }
}
