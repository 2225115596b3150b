package dev.forewarn.platform.view;

import com.mongodb.event.ClusterDescriptionChangedEvent;
import com.mongodb.event.ClusterListener;
import dev.forewarn.lifecycle.Refusal;
import java.time.Duration;

/** Knows from the driver's heartbeats whether the database takes writes, so that no request must time out first. */
public final class DatabaseWatch implements ClusterListener {
    /** How long a request waits for the database, which is enough for most changes of primary. */
    public static final Duration TIMEOUT = Duration.ofSeconds(3);

    private volatile long lostAt = System.nanoTime();
    private volatile boolean connected;

    public static Refusal unavailable() {
        return Refusal.unavailable("database-unavailable", "The database is unavailable. Try again.");
    }

    @Override
    public void clusterDescriptionChanged(ClusterDescriptionChangedEvent event) {
        boolean writable = event.getNewDescription().hasWritableServer();
        if (connected && !writable) {
            lostAt = System.nanoTime();
        }
        connected = writable;
    }

    public boolean connected() {
        return connected;
    }

    /** Refuses at once if the database has been down for longer than a request would wait for it. */
    public void require() {
        if (!connected && System.nanoTime() - lostAt > TIMEOUT.toNanos()) {
            throw unavailable();
        }
    }
}
