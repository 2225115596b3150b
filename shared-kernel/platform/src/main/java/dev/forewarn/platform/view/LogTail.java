package dev.forewarn.platform.view;

import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.sweep.PeriodicTask;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.axonframework.eventsourcing.eventstore.EventStore;

/**
 * Tells what a replica keeps in memory when it may be out of date. An event of this replica counts before its decision
 * returns, and one of another within a moment.
 */
public final class LogTail extends PeriodicTask {
    private static final Duration INTERVAL = Duration.ofMillis(400);
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(2);

    private final ChainedStorageEngine storage;
    private final DatabaseWatch database;
    private final CollectionWatch collections;
    private final List<Consumer<Object>> listeners = new CopyOnWriteArrayList<>();
    private final Object looking = new Object();
    private volatile long looksBegun;
    private long lastLookDone;
    private long seen;
    private long versionSeen;
    private volatile long lookedAt = System.nanoTime();

    public LogTail(
            EventStore store,
            ChainedStorageEngine storage,
            CommitLog log,
            DatabaseWatch database,
            CollectionWatch collections) {
        super("log-tail", INTERVAL);
        this.storage = storage;
        this.database = database;
        this.collections = collections;
        this.seen = log.head().event();
        store.subscribe(stored -> stored.forEach(event -> tell(event.getPayload())));
    }

    /** Counts the events that outdate something. */
    public final class Watch {
        private final AtomicLong count = new AtomicLong();

        /** To be read before a look-up, and kept with its result. */
        public long count() {
            return count.get();
        }

        /** Whether a look-up that began at this count still holds. While the database is away, nothing can change. */
        public boolean noneSince(long earlier) {
            return earlier == count.get()
                    && (System.nanoTime() - lookedAt < TRUSTED_FOR.toNanos() || !database.connected());
        }

        /** The same, with no moment's delay for the events of other replicas. It may cost a shared query. */
        public boolean noneAnywhereSince(long earlier) {
            if (earlier == count.get()) {
                catchUp();
            }
            return noneSince(earlier);
        }
    }

    public Watch watch(Predicate<Object> outdates) {
        Watch watch = new Watch();
        listen(event -> {
            if (outdates.test(event)) {
                watch.count.incrementAndGet();
            }
        });
        return watch;
    }

    /** The listener gets each event from now on, some of them twice. */
    public void listen(Consumer<Object> listener) {
        listeners.add(listener);
    }

    @Override
    protected void run() {
        if (database.connected()) {
            catchUp();
        }
    }

    /** Returns once all that any replica had stored before the call has been told. Callers at one moment share one query. */
    public void catchUp() {
        long before = looksBegun;
        synchronized (looking) {
            if (lastLookDone <= before) {
                long look = looksBegun + 1;
                looksBegun = look;
                long began = System.nanoTime();
                long version = collections.version(CommitLog.COLLECTION);
                if (version != versionSeen) {
                    storage.eventsFrom(seen + 1).forEach(event -> {
                        tell(event.payload());
                        seen = event.number();
                    });
                    versionSeen = version;
                }
                lookedAt = began;
                lastLookDone = look;
            }
        }
    }

    private void tell(Object event) {
        listeners.forEach(listener -> listener.accept(event));
    }
}
