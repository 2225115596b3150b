package dev.forewarn.platform.log;

import static java.util.Objects.requireNonNull;

import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The collection of commits. Every query is an equality on a unique key, which the embedded database too can serve from
 * an index, and sees only what a majority has stored.
 */
public final class CommitLog {
    public static final String COLLECTION = "commits";

    private static final int PAGE = 64;
    private static final Duration MAJORITY_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration SHARING_PATIENCE = Duration.ofMillis(50);

    private final MongoCollection<Document> commits;
    private final AtomicReference<LogHead> known;
    private final SharedLookup lookup = new SharedLookup(this::taken, SHARING_PATIENCE);

    public CommitLog(MongoDatabase database) {
        commits = database.getCollection(COLLECTION)
                .withReadPreference(ReadPreference.primary())
                .withReadConcern(ReadConcern.MAJORITY)
                .withWriteConcern(WriteConcern.MAJORITY
                        .withJournal(true)
                        .withWTimeout(MAJORITY_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS));
        // Fails where an index on this field is not unique: without it, conflicts would go unseen.
        commits.createIndex(Indexes.ascending("keys"), new IndexOptions().unique(true));
        known = new AtomicReference<>(lastStored().map(Commit::head).orElse(LogHead.EMPTY));
    }

    /** The end of a log whose last document is this, if it has one. */
    public static LogHead headAt(@Nullable Document last) {
        return last == null ? LogHead.EMPTY : Commit.from(last).head();
    }

    /** The end of the log now, whichever replica wrote it. */
    public LogHead head() {
        LogHead head = knownHead();
        for (int probe = 2; ; probe = PAGE) {
            List<Commit> next = following(head.commit(), probe);
            if (!next.isEmpty()) {
                head = advanceTo(next.get(next.size() - 1).head());
            }
            if (next.size() < probe) {
                return head;
            }
        }
    }

    /** The receipt of the request that had this idempotency key, if it took effect. */
    public Optional<Receipt> receipt(String key) {
        return holding(List.of(Receipt.uniqueKey(key))).stream()
                .findFirst()
                .map(commit -> CommitBody.of(commit).receipt());
    }

    /** The end of the log as this process last saw it. */
    LogHead knownHead() {
        return requireNonNull(known.get());
    }

    void insert(List<Commit> chained) {
        commits.insertMany(chained.stream().map(Commit::toDocument).toList());
        advanceTo(chained.get(chained.size() - 1).head());
    }

    /** Whether a commit holds this key. Callers at one moment share a query. */
    boolean holds(String key) {
        return lookup.taken(key);
    }

    /** The commits that hold any of these keys, in the log's order. */
    List<Commit> holding(List<String> keys) {
        return find(Filters.in("keys", keys));
    }

    /** Up to {@code most} commits after this one, ending before any hole. */
    List<Commit> following(long commit, int most) {
        List<Commit> found = find(Filters.in(
                "_id", LongStream.rangeClosed(commit + 1, commit + most).boxed().toList()));
        int unbroken = 0;
        while (unbroken < found.size() && found.get(unbroken).number() == commit + 1 + unbroken) {
            unbroken++;
        }
        return found.subList(0, unbroken);
    }

    /** The highest commit, even where there is a hole before it. */
    Optional<Commit> lastStored() {
        return Optional.ofNullable(commits.find().sort(Sorts.descending("_id")).first())
                .map(Commit::from);
    }

    private Set<String> taken(Set<String> keys) {
        Set<String> taken = new HashSet<>();
        commits.find(Filters.in("keys", keys))
                .projection(Projections.include("keys"))
                .forEach(commit -> taken.addAll(commit.getList("keys", String.class)));
        return taken;
    }

    private List<Commit> find(Bson filter) {
        Map<Long, Commit> found = new TreeMap<>();
        commits.find(filter).map(Commit::from).forEach(commit -> found.put(commit.number(), commit));
        return List.copyOf(found.values());
    }

    private LogHead advanceTo(LogHead head) {
        return known.accumulateAndGet(head, (one, other) -> one.commit() >= other.commit() ? one : other);
    }
}
