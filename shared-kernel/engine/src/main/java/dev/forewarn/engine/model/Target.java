package dev.forewarn.engine.model;

import dev.forewarn.engine.document.Numbers;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A service level that can be measured from observations of the data. Its {@code toString} is the promise in words. */
public sealed interface Target permits Target.Threshold, Target.Availability, DailyDeadline, VolumeBounds {

    /** How each service level that can be measured is written, by its name. */
    Map<String, String> SPELLINGS = Map.of(
            ServiceLevel.FRESHNESS,
            "a period such as 10 minutes, or a time such as daily by 06:00 Europe/Berlin",
            ServiceLevel.TIME_OF_AVAILABILITY,
            "a time such as 06:00 Europe/Berlin or 06:00+01:00",
            ServiceLevel.VOLUME,
            "bounds such as 1000 to 5000 per day, or at least 10 per hour",
            ServiceLevel.AVAILABILITY,
            "a percentage such as 99.5%");

    /** None where the level is of another kind, or its value is not written as {@link #SPELLINGS} says. */
    static @Nullable Target of(String name, String value) {
        return switch (name) {
            case ServiceLevel.FRESHNESS -> {
                Duration age = Periods.parse(value);
                yield age == null || age.isZero() ? DailyDeadline.parse(value) : new Threshold(age);
            }
            case ServiceLevel.TIME_OF_AVAILABILITY -> DailyDeadline.parse(value);
            case ServiceLevel.VOLUME -> VolumeBounds.parse(value);
            case ServiceLevel.AVAILABILITY -> Availability.parse(value);
            default -> null;
        };
    }

    /** The newest record is younger than this. */
    record Threshold(Duration age) implements Target {
        @Override
        public String toString() {
            return "no older than " + Periods.words(age);
        }
    }

    /** The data is fresh for this share of the time. */
    record Availability(BigDecimal percent) implements Target {

        private static @Nullable Availability parse(String value) {
            BigDecimal percent = value.endsWith("%") ? Numbers.parse(value.substring(0, value.length() - 1)) : null;
            return percent == null || percent.signum() < 0 || percent.compareTo(BigDecimal.valueOf(100)) > 0
                    ? null
                    : new Availability(percent);
        }

        @Override
        public String toString() {
            return Numbers.canonical(percent) + "%";
        }
    }
}
