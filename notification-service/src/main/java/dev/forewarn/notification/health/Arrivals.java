package dev.forewarn.notification.health;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.model.DailyDeadline;
import dev.forewarn.engine.model.Target;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * When a feed was observed, and when it had data.
 *
 * @param newest the latest event time; none before there was data
 * @param delivered when that last moved ahead
 * @param ahead the last event time that lay in the future
 */
record Arrivals(
        Instant first,
        Instant last,
        @Nullable Instant newest,
        @Nullable Instant delivered,
        @Nullable Instant ahead) {

    static Arrivals from(Instant now) {
        return new Arrivals(now, now, null, null, null);
    }

    /** A time in the future counts as now, and only once, so that one misdated row cannot keep a table fresh. */
    Arrivals after(Observation observation, Instant now) {
        Instant told = observation.newest();
        if (told == null) {
            return with(observation.records() > observation.rejectedRecords() ? now : null, now, ahead);
        }
        if (told.equals(ahead)) {
            return with(null, now, ahead);
        }
        return told.isAfter(now) ? with(now, now, told) : with(told.truncatedTo(ChronoUnit.MILLIS), now, ahead);
    }

    Instant staleAt(Target.Threshold threshold) {
        return requireNonNullElse(newest, first).plus(threshold.age());
    }

    Instant staleAt(DailyDeadline deadline) {
        return delivered == null ? deadline.firstAfter(first) : deadline.afterDeliveryAt(delivered);
    }

    private Arrivals with(@Nullable Instant eventTime, Instant now, @Nullable Instant future) {
        return eventTime != null && (newest == null || eventTime.isAfter(newest))
                ? new Arrivals(first, now, eventTime, now, future)
                : new Arrivals(first, now, newest, delivered, future);
    }
}
