package dev.forewarn.platform.messaging;

import java.time.Duration;
import java.util.function.Supplier;

/**
 * Says when a service sends a mark. Marks show lost messages and make the inboxes retry, which matters only while there
 * is work. So a service that is known to have had none for a while sends just enough of them to count as heard.
 */
public final class MarkSchedule {
    static final Duration INTERVAL = Duration.ofSeconds(3);

    /** Long enough for a receiver to notice that the last event is missing, and to ask for it. */
    private static final Duration IDLE_AFTER = Duration.ofSeconds(15);

    /** Nine seconds. After fifteen, the others would no longer wait for this service. */
    private static final int IDLE_INTERVALS = 3;

    private final Supplier<Duration> idleFor;
    private final boolean lagAllowsPauses;
    private long intervals;

    public MarkSchedule(Supplier<Duration> idleFor, Duration mostLag) {
        this.idleFor = idleFor;
        this.lagAllowsPauses = mostLag.compareTo(INTERVAL.multipliedBy(3L * IDLE_INTERVALS)) >= 0;
    }

    /** To be asked once in each {@link #INTERVAL}, by one thread. */
    boolean due() {
        return intervals++ % IDLE_INTERVALS == 0
                || !lagAllowsPauses
                || idleFor.get().compareTo(IDLE_AFTER) < 0;
    }
}
