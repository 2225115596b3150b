package dev.forewarn.registry.team;

import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.sweep.Repeater;
import dev.forewarn.platform.view.DatabaseWatch;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/**
 * Notices when what a key or a user may do could have changed, on whichever replica. Until then, what was found out
 * about them holds, and nobody needs to ask the database again.
 */
@Component
public class TeamChanges extends Repeater {
    private static final Duration INTERVAL = Duration.ofMillis(400);
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(2);

    private final ChainedStorageEngine storage;
    private final DatabaseWatch database;
    private final AtomicLong count = new AtomicLong();
    private long seen;
    private volatile long lookedAt = System.nanoTime();

    TeamChanges(ChainedStorageEngine storage, CommitLog log, DatabaseWatch database) {
        super("team-changes", INTERVAL);
        this.storage = storage;
        this.database = database;
        this.seen = log.head().event();
    }

    /** To be read before a look-up, and kept with its result. */
    public long count() {
        return count.get();
    }

    /** Whether a look-up that began at this count still holds. While the database is away, nothing can change. */
    public boolean noneSince(long earlier) {
        return earlier == count.get()
                && (System.nanoTime() - lookedAt < TRUSTED_FOR.toNanos() || !database.connected());
    }

    /** Has a change that this replica stored count at once. */
    public void note() {
        count.incrementAndGet();
    }

    @Override
    protected void run() {
        if (!database.connected()) {
            return;
        }
        long began = System.nanoTime();
        storage.eventsFrom(seen + 1).forEach(event -> {
            // A key that is unknown is not remembered, so a new one outdates nothing.
            if (event.payload() instanceof TeamFact && !(event.payload() instanceof TeamFact.KeyIssued)) {
                note();
            }
            seen = event.number();
        });
        lookedAt = began;
    }
}
