package dev.forewarn.simulation.oracle;

import java.time.Duration;
import java.time.Instant;

/**
 * What a gate has no excuse for not knowing.
 *
 * @param caughtUp all services had the chance to hear all that happened by then
 * @param swept all sweeps have run since
 */
public record Hearing(Instant caughtUp, Instant swept) {
    private static final Duration MOST_LAG = Duration.ofMinutes(1);

    /** A gate that opens now must know what other services did up to this time, whatever has failed. */
    Instant upTo(Instant now) {
        Instant lagging = now.minus(MOST_LAG).minusMillis(1);
        return caughtUp.isAfter(lagging) ? caughtUp : lagging;
    }
}
