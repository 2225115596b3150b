package dev.forewarn.platform.messaging;

import java.time.Duration;
import java.util.function.Supplier;

/**
 * Decides when a service sends a watermark. Watermarks reveal lost messages and trigger retries, which matters only
 * while there is work. So an idle service sends just enough of them for the others to keep their gates open.
 */
public final class WatermarkSchedule {
    static final Duration INTERVAL = Duration.ofSeconds(3);

    /** Long enough for a receiver to notice that the last event is missing, and to ask for it. */
    private static final Duration IDLE_AFTER = Duration.ofSeconds(15);

    /** A service that has missed five watermarks is not worth waiting for. */
    private static final Duration OVERDUE_AFTER = INTERVAL.multipliedBy(5);

    private static final int MOST_IDLE_INTERVALS = 8;

    private final Supplier<Duration> idleFor;
    private final long idleIntervals;
    private long intervals;

    private WatermarkSchedule(Supplier<Duration> idleFor, long idleIntervals) {
        this.idleFor = idleFor;
        this.idleIntervals = idleIntervals;
    }

    /** Sends a watermark at every interval. This is for a replica, which cannot know that its service is idle. */
    public static WatermarkSchedule steady() {
        return new WatermarkSchedule(() -> Duration.ZERO, 1);
    }

    /** Sends fewer watermarks while idle, but two or more within {@code mostLag}, the silence that shuts the gates. */
    public static WatermarkSchedule pausing(Supplier<Duration> idleFor, Duration mostLag) {
        long fitting = mostLag.minus(INTERVAL).dividedBy(INTERVAL.multipliedBy(2));
        return new WatermarkSchedule(idleFor, Math.max(1, Math.min(MOST_IDLE_INTERVALS, fitting)));
    }

    /** Returns the silence after which a service on this schedule counts as down. */
    Duration longestSilence() {
        return OVERDUE_AFTER.plus(INTERVAL.multipliedBy(idleIntervals - 1));
    }

    /** Returns true if a watermark is due. One thread must call this once in each {@link #INTERVAL}. */
    boolean due() {
        return intervals++ % idleIntervals == 0 || idleFor.get().compareTo(IDLE_AFTER) < 0;
    }
}
