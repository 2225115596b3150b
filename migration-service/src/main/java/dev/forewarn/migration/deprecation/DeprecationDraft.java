package dev.forewarn.migration.deprecation;

import dev.forewarn.events.Finding;
import dev.forewarn.events.PromisedDate;
import dev.forewarn.events.Wording;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.gate.Timeline;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import dev.forewarn.migration.readership.MajorOrField;
import dev.forewarn.migration.readership.MajorOutline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A wish to deprecate something.
 *
 * @param sunset none for the earliest that the terms and the contract's own end of life allow
 * @param findings what its notices list
 * @param promises the dates that consumers gave to the proposal that it follows from
 */
public record DeprecationDraft(
        MajorOrField target,
        @Nullable String replacement,
        @Nullable Instant sunset,
        boolean autoRetire,
        @Nullable String reason,
        List<Finding> findings,
        List<PromisedDate> promises) {

    /** So many consumers need a quarter to move, whatever the terms say. */
    private static final int MANY = 10;

    private static final Duration FOR_MANY = Duration.ofDays(90);

    Timeline timeline(MajorOutline outline, int remaining, Instant now) {
        Duration least = target.field() == null
                ? outline.terms().deprecation()
                : outline.terms().notice();
        String why = "the terms ask for " + Wording.of(least);
        if (target.field() == null && remaining >= MANY && least.compareTo(FOR_MANY) < 0) {
            least = FOR_MANY;
            why = "%d consumers remain, so it takes %s".formatted(remaining, Wording.of(least));
        }
        Instant earliest = now.plus(least);
        if (sunset == null) {
            return new Timeline(
                    now, target.field() == null ? NoticeStatus.later(outline.proposedSunset(), earliest) : earliest);
        }
        if (sunset.isBefore(earliest)) {
            throw Refusal.invalid(
                            "sunset-too-soon",
                            "The sunset of %s can be on %s at the earliest: %s."
                                    .formatted(target, Wording.of(earliest), why))
                    .with("earliest", earliest);
        }
        return new Timeline(now, sunset);
    }
}
