package dev.forewarn.migration.read;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import dev.forewarn.events.EventJson;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.migration.store.ReadStore;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Remembers for a week the batches that came with an idempotency key. Most batches make no commit that could. */
@Component
public class BatchReceipts implements Sweep {
    private static final Duration KEPT = Duration.ofDays(7);

    private final MongoCollection<Document> batches;
    private final ReadStore readStore;
    private final Decisions decisions;

    BatchReceipts(MongoDatabase database, ReadStore readStore, Decisions decisions) {
        this.batches = database.getCollection("batches");
        this.readStore = readStore;
        this.decisions = decisions;
        batches.createIndex(Indexes.ascending("at"));
    }

    public ReadsResponse once(Actor.@Nullable Once once, Supplier<ReadsResponse> take) {
        if (once == null) {
            return take.get();
        }
        Document earlier = batches.find(Filters.eq(once.key())).first();
        if (earlier != null) {
            once.requireSameRequest(earlier.getString("request"));
            return EventJson.MAPPER.readValue(earlier.getString("answer"), ReadsResponse.class);
        }
        ReadsResponse answer = take.get();
        readStore.flush();
        batches.replaceOne(
                Filters.eq(once.key()),
                new Document("request", once.request())
                        .append("answer", EventJson.MAPPER.writeValueAsString(answer))
                        .append("at", decisions.now().toEpochMilli()),
                new ReplaceOptions().upsert(true));
        return answer;
    }

    @Override
    public void sweep() {
        batches.deleteMany(Filters.lt("at", decisions.now().minus(KEPT).toEpochMilli()));
    }

    /** Keeping a receipt a little longer does no harm. */
    @Override
    public boolean mayHaveWorkBy(Instant time) {
        return false;
    }
}
