package dev.forewarn.platform.messaging;

import java.time.Duration;
import java.util.function.Supplier;

/**
 * Says when a service sends a mark. Marks show lost messages and make the inboxes retry, which matters only while there
 * is work. So a service that is known to have had none for a while sends just enough of them to count as heard.
 */
public final class WatermarkSchedule {
    static final Duration INTERVAL = Duration.ofSeconds(3);

    /** Long enough for a receiver to notice that the last event is missing, and to ask for it. */
    private static final Duration IDLE_AFTER = Duration.ofSeconds(15);

    /** A service that has missed five marks is not worth waiting for. */
    private static final Duration OVERDUE_AFTER = INTERVAL.multipliedBy(5);

    private static final int MOST_IDLE_INTERVALS = 8;

    private final Supplier<Duration> idleFor;
    private final long idleIntervals;
    private long intervals;

    private WatermarkSchedule(Supplier<Duration> idleFor, long idleIntervals) {
        this.idleFor = idleFor;
        this.idleIntervals = idleIntervals;
    }

    /** For a replica, which cannot know that its service is idle. */
    public static WatermarkSchedule steady() {
        return new WatermarkSchedule(() -> Duration.ZERO, 1);
    }

    /** @param mostLag the silence after which the gates shut; it holds two pauses and more */
    public static WatermarkSchedule pausing(Supplier<Duration> idleFor, Duration mostLag) {
        long fitting = mostLag.minus(INTERVAL).dividedBy(INTERVAL.multipliedBy(2));
        return new WatermarkSchedule(idleFor, Math.max(1, Math.min(MOST_IDLE_INTERVALS, fitting)));
    }

    /** The silence after which a service on this schedule is taken to be away. */
    Duration longestSilence() {
        return OVERDUE_AFTER.plus(INTERVAL.multipliedBy(idleIntervals - 1));
    }

    /** To be asked once in each {@link #INTERVAL}, by one thread. */
    boolean due() {
        return intervals++ % idleIntervals == 0 || idleFor.get().compareTo(IDLE_AFTER) < 0;
    }
}
