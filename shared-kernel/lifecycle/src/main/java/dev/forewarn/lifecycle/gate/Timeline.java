package dev.forewarn.lifecycle.gate;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** An announced end. Its rule holds for a retirement, and for an in-place publication that would cut it short. */
public record Timeline(Instant announcedAt, Instant sunset) {

    /** What stands in the way before the sunset. From the sunset on, nothing here does. */
    public List<Blocker> blockersBeforeSunset(List<ConsumerId> remaining, Duration notice, Instant now) {
        if (!now.isBefore(sunset)) {
            return List.of();
        }
        if (!remaining.isEmpty()) {
            return remaining.stream()
                    .map(consumer -> Blocker.of(
                            consumer,
                            Blocker.Reason.SUNSET_AHEAD,
                            sunset,
                            "remains, and the sunset is on " + Wording.of(sunset)))
                    .toList();
        }
        Instant heard = Collections.min(List.of(announcedAt.plus(notice), sunset));
        return now.isBefore(heard)
                ? List.of(Blocker.general(
                        Blocker.Reason.ANNOUNCEMENT_TOO_RECENT,
                        heard,
                        "nobody remains, but the announcement must stand until " + Wording.of(heard)))
                : List.of();
    }
}
