package dev.forewarn.notification.health;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run of bad records. It is over once good ones have come, and no bad one for the quiet period, so that a fault that
 * comes and goes pages once.
 *
 * @param firstGood when good records first came after the last bad one
 * @param mixed whether the last report with a bad record had good ones too, as a daily job's may
 */
record BadRecordStreak(
        Symptom symptom,
        Instant lastBad,
        @Nullable Instant firstGood,
        @Nullable Boolean mixed) {

    /** One record with more errors than this is worth an alert. */
    private static final int MOST_ERRORS = 5;

    private static final int MOST_FIELDS = 200;

    static @Nullable BadRecordStreak ofRejections(
            @Nullable BadRecordStreak before, Observation observation, Instant now) {
        List<ViolationCount> critical = ViolationCount.of(ViolationCount.Level.CRITICAL, observation.broken());
        long rejected = observation.rejectedRecords();
        if (rejected == 0 && critical.isEmpty()) {
            return afterGood(before, observation, now);
        }
        String where = rejected == 0
                ? ""
                : " in %s of %s records".formatted(Wording.number(rejected), Wording.number(observation.records()));
        long bad = Math.max(rejected, critical.isEmpty() ? 0 : critical.get(0).count());
        return afterBad(
                before,
                observation.records() > bad,
                new Symptom(
                        now,
                        "has critical violations" + where + ViolationCount.listed(critical),
                        Boolean.TRUE.equals(observation.withheld()) ? null : ViolationCount.fields(critical)));
    }

    static @Nullable BadRecordStreak ofErrors(@Nullable BadRecordStreak before, Observation observation, Instant now) {
        int most = requireNonNullElse(observation.mostErrors(), 0);
        if (most <= MOST_ERRORS) {
            return afterGood(before, observation, now);
        }
        List<ViolationCount> errors = ViolationCount.of(ViolationCount.Level.ERROR, observation.broken());
        // A report does not say how many of its records had so many errors.
        return afterBad(
                before,
                false,
                new Symptom(
                        now,
                        "has a record with " + most + " errors" + ViolationCount.listed(errors),
                        ViolationCount.fields(errors)));
    }

    /** Returns when the streak is over, or null while no good record has come with or since the last bad one. */
    @Nullable
    Instant overAt(Duration quietPeriod) {
        return firstGood == null && !Boolean.TRUE.equals(mixed)
                ? null
                : Collections.max(List.of(end(), lastBad.plus(quietPeriod)));
    }

    /** Returns the time that counts as the streak's end, once it is over. */
    Instant end() {
        return requireNonNullElse(firstGood, lastBad);
    }

    private static @Nullable BadRecordStreak afterGood(
            @Nullable BadRecordStreak before, Observation observation, Instant now) {
        return before == null || before.firstGood != null || observation.records() == 0
                ? before
                : new BadRecordStreak(before.symptom, before.lastBad, now, before.mixed);
    }

    private static BadRecordStreak afterBad(@Nullable BadRecordStreak before, boolean mixed, Symptom latest) {
        if (before == null) {
            return new BadRecordStreak(latest, latest.since(), null, mixed);
        }
        List<String> old = before.symptom.fields();
        List<String> both = old == null || latest.fields() == null || old.size() > MOST_FIELDS
                ? null
                : Stream.concat(old.stream(), latest.fields().stream())
                        .distinct()
                        .sorted()
                        .toList();
        return new BadRecordStreak(
                new Symptom(before.symptom.since(), latest.text(), both), latest.since(), null, mixed);
    }
}
