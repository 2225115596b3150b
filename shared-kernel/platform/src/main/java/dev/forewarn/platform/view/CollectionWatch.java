package dev.forewarn.platform.view;

import com.mongodb.MongoCommandException;
import com.mongodb.event.CommandFailedEvent;
import com.mongodb.event.CommandListener;
import com.mongodb.event.CommandStartedEvent;
import com.mongodb.event.CommandSucceededEvent;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.bson.BsonInt32;

/**
 * Watches MongoDB commands to know whether a collection can have changed, so that an idle service need not poll it.
 * That works only where this client is the sole writer, as with the embedded database. Where replicas share the
 * database, any collection can have changed at any time.
 */
public final class CollectionWatch implements CommandListener {
    private static final Set<String> WRITES = Set.of("insert", "update", "delete", "findAndModify", "drop");

    /** The collection in which a service notes the watermarks that it receives. Writes to it do not count as work. */
    private static final String INBOX = "inbox";

    /** A write that got no answer may still be carried out, so nothing counts as unchanged for this long after it. */
    private static final Duration UNSURE_AFTER_FAILURE = Duration.ofMinutes(1);

    private final boolean soleWriter;
    private final Map<Integer, String> writesUnderWay = new HashMap<>();
    private final Map<String, Long> versions = new HashMap<>();
    private long lastVersion = 1;
    private long dataVersion = lastVersion;
    private long trustedFrom = System.nanoTime();
    private long idleFrom = trustedFrom;

    private record Answer<T>(long version, T value) {}

    private CollectionWatch(boolean soleWriter) {
        this.soleWriter = soleWriter;
    }

    public static CollectionWatch ofSharedDatabase() {
        return new CollectionWatch(false);
    }

    /** The watch must be registered with the only client that writes to the database. */
    public static CollectionWatch ofSoleWriter() {
        return new CollectionWatch(true);
    }

    public boolean soleWriter() {
        return soleWriter;
    }

    /** Wraps a query of one collection, so that it runs again only if its answer can have changed. */
    public <T> Supplier<T> remembering(String collection, Supplier<T> query) {
        AtomicReference<Answer<T>> last = new AtomicReference<>();
        return () -> {
            long version = version(collection);
            Answer<T> answer = last.get();
            if (answer == null || answer.version() != version) {
                answer = new Answer<>(version, query.get());
                last.set(answer);
            }
            return answer.value();
        };
    }

    /** Returns how long the service is known to have changed nothing, apart from noting watermarks. */
    public synchronized Duration idleFor() {
        return soleWriter ? Duration.ofNanos(Math.max(0, System.nanoTime() - idleFrom)) : Duration.ZERO;
    }

    /** A positive number that is the same later only if the service has stayed {@linkplain #idleFor idle}. */
    public synchronized long dataVersion() {
        return soleWriter && System.nanoTime() - trustedFrom >= 0 ? dataVersion : ++lastVersion;
    }

    /** Waits until a collection no longer has this version. Returns false if the time runs out. */
    synchronized boolean awaitChange(String collection, long version, Duration most) throws InterruptedException {
        long giveUpAt = System.nanoTime() + most.toNanos();
        while (version(collection) == version) {
            long left = giveUpAt - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }

    /** A positive number, to be read before a query. It is the same later only if the collection has not changed. */
    synchronized long version(String collection) {
        boolean known = soleWriter && !writesUnderWay.containsValue(collection) && System.nanoTime() - trustedFrom >= 0;
        return known ? versions.computeIfAbsent(collection, unused -> ++lastVersion) : ++lastVersion;
    }

    @Override
    public void commandStarted(CommandStartedEvent event) {
        if (soleWriter && WRITES.contains(event.getCommandName())) {
            begin(
                    event.getRequestId(),
                    event.getCommand().getString(event.getCommandName()).getValue());
        }
    }

    private synchronized void begin(int request, String collection) {
        writesUnderWay.put(request, collection);
        versions.remove(collection);
    }

    @Override
    public synchronized void commandSucceeded(CommandSucceededEvent event) {
        String collection = writesUnderWay.remove(event.getRequestId());
        // The answer to an insert, an update or a delete counts the documents that it matched.
        if (collection != null
                && !collection.equals(INBOX)
                && event.getResponse().getNumber("n", new BsonInt32(1)).intValue() > 0) {
            noteChange();
        }
    }

    @Override
    public synchronized void commandFailed(CommandFailedEvent event) {
        if (writesUnderWay.remove(event.getRequestId()) != null) {
            if (!(event.getThrowable() instanceof MongoCommandException)) {
                trustedFrom = System.nanoTime() + UNSURE_AFTER_FAILURE.toNanos();
            }
            noteChange();
        }
    }

    private void noteChange() {
        long now = System.nanoTime();
        idleFrom = trustedFrom - now > 0 ? trustedFrom : now;
        dataVersion = ++lastVersion;
        notifyAll();
    }
}
