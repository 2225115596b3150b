package dev.forewarn.notification.health;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.model.DailyDeadline;
import dev.forewarn.model.ServiceLevelTarget;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * When a feed was first and last observed, and when it last had new data.
 *
 * @param newest the latest event time; null until there is data
 * @param delivered when {@code newest} last moved ahead
 * @param ahead the last reported event time that lay in the future
 */
record ArrivalTimes(
        Instant first,
        Instant last,
        @Nullable Instant newest,
        @Nullable Instant delivered,
        @Nullable Instant ahead) {

    static ArrivalTimes from(Instant now) {
        return new ArrivalTimes(now, now, null, null, null);
    }

    /** Adds an observation. A future time counts as now, and only once, so a misdated row keeps no feed fresh. */
    ArrivalTimes after(Observation observation, Instant now) {
        Instant reported = observation.newest();
        if (reported == null) {
            return with(observation.records() > observation.rejectedRecords() ? now : null, now, ahead);
        }
        if (reported.equals(ahead)) {
            return with(null, now, ahead);
        }
        return reported.isAfter(now)
                ? with(now, now, reported)
                : with(reported.truncatedTo(ChronoUnit.MILLIS), now, ahead);
    }

    Instant staleAt(ServiceLevelTarget.Threshold threshold) {
        return requireNonNullElse(newest, first).plus(threshold.age());
    }

    Instant staleAt(DailyDeadline deadline) {
        return delivered == null ? deadline.firstAfter(first) : deadline.afterDeliveryAt(delivered);
    }

    private ArrivalTimes with(@Nullable Instant eventTime, Instant now, @Nullable Instant future) {
        return eventTime != null && (newest == null || eventTime.isAfter(newest))
                ? new ArrivalTimes(first, now, eventTime, now, future)
                : new ArrivalTimes(first, now, newest, delivered, future);
    }
}
