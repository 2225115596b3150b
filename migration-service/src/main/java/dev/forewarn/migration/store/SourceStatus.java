package dev.forewarn.migration.store;

import java.time.Instant;

/**
 * A source that an answer about readers rests on.
 *
 * @param expected whether its silence counts as a fault
 * @param stale whether it is expected, and has been silent for too long
 */
public record SourceStatus(String name, Instant lastReport, boolean expected, boolean stale) {
    /** The last report of a source that has made none. */
    public static final Instant NEVER = Instant.EPOCH;
}
