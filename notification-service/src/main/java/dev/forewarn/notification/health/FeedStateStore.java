package dev.forewarn.notification.health;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.notification.incident.Feed;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.Backoff;
import dev.forewarn.platform.log.DuplicateKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Stores each feed's state as one document, because observations are too many to be events. A change replaces only the
 * revision that it read, and is otherwise retried, so replicas lose none of each other's changes.
 */
@Component
class FeedStateStore {

    private static final Duration RECEIPTS_KEPT = Duration.ofDays(1);
    private static final int MOST_ATTEMPTS = 20;
    private static final int LOCKS = 64;
    private static final String REVISION = "revision";
    private static final String DUE_AT = "dueAt";
    private static final String RECEIPT = "receipt";
    private static final String VALUE = "value";

    private final MongoCollection<Document> feeds;
    private final MongoCollection<Document> receipts;
    private final HealthSettings settings;
    private final Decisions decisions;

    /** These locks only save retries between the threads of one process. */
    private final Object[] locks = Stream.generate(Object::new).limit(LOCKS).toArray();

    /** @param repeat true if nothing was changed, because the same request had been counted before */
    record Changed(FeedState state, boolean repeat) {}

    FeedStateStore(MongoDatabase database, HealthSettings settings, Decisions decisions) {
        this.feeds = database.getCollection("feeds");
        this.receipts = database.getCollection("observation_receipts");
        this.settings = settings;
        this.decisions = decisions;
        feeds.createIndex(Indexes.ascending("contract"));
        feeds.createIndex(Indexes.ascending(DUE_AT));
        receipts.createIndex(Indexes.ascending("at"));
    }

    /** Advances a feed to now, applies the change, and opens or ends its incidents. */
    Changed change(Feed feed, Actor.@Nullable Once once, Consumer<FeedState> change) {
        String key = feed.contract() + "/" + feed.major() + "/" + requireNonNullElse(feed.model(), "");
        synchronized (locks[Math.floorMod(key.hashCode(), LOCKS)]) {
            for (int attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
                Document stored = feeds.find(Filters.eq(key)).first();
                FeedState feedState = present(stored == null ? FeedState.neverObserved(feed) : read(stored));
                if (stored != null && fileReceiptAndFind(stored, once)) {
                    feedState.judge(settings);
                    return new Changed(feedState, true);
                }
                change.accept(feedState);
                feedState.judge(settings);
                if (write(key, stored == null ? 0 : stored.getLong(REVISION), feedState, once)) {
                    return new Changed(feedState, false);
                }
                Backoff.pause(attempt);
            }
        }
        throw Refusal.unavailable("busy", "Too many others are reporting on %s. Try again.".formatted(feed));
    }

    /** Returns the current state of a contract's monitored feeds, or of all contracts' if it is null. */
    List<FeedState> watched(@Nullable ContractId contract) {
        List<FeedState> found = feeds.find(
                        contract == null ? Filters.empty() : Filters.eq("contract", contract.value()))
                .map(stored -> present(read(stored)))
                .into(new ArrayList<>());
        found.removeIf(feedState -> !feedState.watched());
        found.forEach(feedState -> feedState.judge(settings));
        return found;
    }

    List<Feed> dueBy(Instant time) {
        return feeds.find(Filters.lte(DUE_AT, time.toEpochMilli()))
                .map(stored -> read(stored).feed())
                .into(new ArrayList<>());
    }

    void dropOldReceipts() {
        receipts.deleteMany(
                Filters.lt("at", decisions.now().minus(RECEIPTS_KEPT).toEpochMilli()));
    }

    /**
     * Returns true if this request was counted before. With no transactions, a request's receipt is first written in
     * the feed's document, and is copied to its own collection here, before the next change overwrites it.
     */
    private boolean fileReceiptAndFind(Document stored, Actor.@Nullable Once once) {
        Document last = stored.get(RECEIPT, Document.class);
        if (last != null) {
            receipts.replaceOne(Filters.eq(last.get("_id")), last, new ReplaceOptions().upsert(true));
        }
        Document earlier =
                once == null ? null : receipts.find(Filters.eq(once.key())).first();
        if (once != null && earlier != null) {
            once.requireSameRequest(earlier.getString("request"));
        }
        return earlier != null;
    }

    private boolean write(String key, long revision, FeedState feedState, Actor.@Nullable Once once) {
        Document next = new Document("contract", feedState.feed().contract().value())
                .append(REVISION, revision + 1)
                .append(VALUE, EventJson.MAPPER.writeValueAsString(feedState));
        feedState.dueAt(settings).ifPresent(time -> next.append(DUE_AT, time.toEpochMilli()));
        if (once != null) {
            next.append(
                    RECEIPT,
                    new Document("_id", once.key())
                            .append("request", once.request())
                            .append("at", decisions.now().toEpochMilli()));
        }
        return DuplicateKeys.won(() -> feeds.replaceOne(
                new Document("_id", key).append(REVISION, revision), next, new ReplaceOptions().upsert(true)));
    }

    private FeedState present(FeedState feedState) {
        feedState.advanceTo(decisions.now());
        return feedState;
    }

    private static FeedState read(Document stored) {
        return EventJson.MAPPER.readValue(stored.getString(VALUE), FeedState.class);
    }
}
