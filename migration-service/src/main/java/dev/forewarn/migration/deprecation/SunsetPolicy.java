package dev.forewarn.migration.deprecation;

import dev.forewarn.events.Wording;
import dev.forewarn.lifecycle.Instants;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.gate.Timeline;
import dev.forewarn.migration.readership.MajorOutline;
import java.time.Duration;
import java.time.Instant;

/**
 * R1: a major's sunset is at least the deprecation period away, and 90 days when ten or more consumers remain. A field's is at
 * least the notice period away (R9).
 */
final class SunsetPolicy {
    private static final int MANY_CONSUMERS = 10;
    private static final Duration PERIOD_FOR_MANY = Duration.ofDays(90);

    private SunsetPolicy() {}

    /** Where the draft names no sunset, it is the earliest allowed, or the major's own end of life if that is later. */
    static Timeline timelineOf(DeprecationDraft draft, MajorOutline outline, int remaining, Instant now) {
        boolean wholeMajor = draft.target().field() == null;
        Duration least =
                wholeMajor ? outline.terms().deprecation() : outline.terms().notice();
        String why = "the terms ask for " + Wording.of(least);
        if (wholeMajor && remaining >= MANY_CONSUMERS && least.compareTo(PERIOD_FOR_MANY) < 0) {
            least = PERIOD_FOR_MANY;
            why = "%d consumers remain, so it takes %s".formatted(remaining, Wording.of(least));
        }
        Instant earliest = now.plus(least);
        Instant sunset = draft.sunset();
        if (sunset == null) {
            return new Timeline(now, wholeMajor ? Instants.later(outline.proposedSunset(), earliest) : earliest);
        }
        if (sunset.isBefore(earliest)) {
            throw Refusal.invalid(
                            "sunset-too-soon",
                            "The sunset of %s can be on %s at the earliest: %s."
                                    .formatted(draft.target(), Wording.of(earliest), why))
                    .with("earliest", earliest);
        }
        return new Timeline(now, sunset);
    }
}
