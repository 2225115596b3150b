package dev.forewarn.notification.health;

import dev.forewarn.events.Wording;
import dev.forewarn.model.VolumeBounds;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The number of records in the current period, against one pair of volume bounds.
 *
 * @param whole whether the period was watched from its start; only then can it have too few
 * @param miss the bound that is missed, until a period keeps both again
 */
record VolumeCount(
        VolumeBounds bounds,
        Instant start,
        boolean whole,
        long records,
        @Nullable Miss miss) {

    /** @param shortfall true for too few records, and false for too many */
    record Miss(Symptom symptom, boolean shortfall) {}

    static VolumeCount from(VolumeBounds bounds, Instant now) {
        Instant start = bounds.periodAt(now);
        return new VolumeCount(bounds, start, start.equals(now), 0, null);
    }

    /** Takes a new version's bounds for the same period, and keeps the count and any miss. */
    VolumeCount under(VolumeBounds present) {
        return new VolumeCount(present, start, whole, records, miss);
    }

    Instant end() {
        return bounds.endOf(start);
    }

    /** Closes the periods that have ended. All but the first were empty, so closing one of those stands for all. */
    VolumeCount at(Instant now) {
        if (now.isBefore(end())) {
            return this;
        }
        VolumeCount next = closed();
        Miss left = now.isBefore(next.end()) ? next.miss : next.closed().miss;
        return new VolumeCount(bounds, bounds.periodAt(now), true, 0, left);
    }

    VolumeCount plus(long more, Instant now) {
        long total = records + more;
        Miss left = miss != null && miss.shortfall() && total >= bounds.least() ? null : miss;
        if (left == null && bounds.exceededBy(total)) {
            left = new Miss(symptom(now, "too many", total), false);
        }
        return new VolumeCount(bounds, start, whole, total, left);
    }

    private VolumeCount closed() {
        Miss left = bounds.exceededBy(records) ? miss : null;
        if (whole && records < bounds.least()) {
            left = miss != null && miss.shortfall() ? miss : new Miss(symptom(end(), "too few", records), true);
        }
        return new VolumeCount(bounds, end(), true, 0, left);
    }

    private Symptom symptom(Instant since, String how, long count) {
        return new Symptom(
                since,
                "has %s records: %s in the period from %s, and it promises %s"
                        .formatted(how, Wording.number(count), Wording.of(start), bounds),
                null);
    }
}
