package dev.forewarn.model;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A service level that can be measured from observations of the data. Its {@code toString} is the promise in words. */
public sealed interface ServiceLevelTarget
        permits ServiceLevelTarget.Threshold, ServiceLevelTarget.Availability, DailyDeadline, VolumeBounds {

    String FRESHNESS = "freshness";
    String TIME_OF_AVAILABILITY = "timeOfAvailability";
    String VOLUME = "volume";
    String AVAILABILITY = "availability";

    /** How each service level that can be measured is written, by its name. */
    Map<String, String> SPELLINGS = Map.of(
            FRESHNESS,
            "a period such as 10 minutes, or a time such as daily by 06:00 Europe/Berlin",
            TIME_OF_AVAILABILITY,
            "a time such as 06:00 Europe/Berlin or 06:00+01:00",
            VOLUME,
            "bounds such as 1000 to 5000 per day, or at least 10 per hour",
            AVAILABILITY,
            "a percentage such as 99.5%");

    /** Returns null if this kind of level cannot be measured, or if its value is not written as {@code SPELLINGS} says. */
    static @Nullable ServiceLevelTarget of(String name, String value) {
        return switch (name) {
            case FRESHNESS -> {
                Duration age = Periods.parse(value);
                yield age == null || age.isZero() ? DailyDeadline.parse(value) : new Threshold(age);
            }
            case TIME_OF_AVAILABILITY -> DailyDeadline.parse(value);
            case VOLUME -> VolumeBounds.parse(value);
            case AVAILABILITY -> Availability.parse(value);
            default -> null;
        };
    }

    /** The newest record is younger than this. */
    record Threshold(Duration age) implements ServiceLevelTarget {
        @Override
        public String toString() {
            return "no older than " + Periods.words(age);
        }
    }

    /** The data is fresh for this share of the time. */
    record Availability(BigDecimal percent) implements ServiceLevelTarget {

        private static @Nullable Availability parse(String value) {
            BigDecimal percent = value.endsWith("%") ? Decimals.parse(value.substring(0, value.length() - 1)) : null;
            return percent == null || percent.signum() < 0 || percent.compareTo(BigDecimal.valueOf(100)) > 0
                    ? null
                    : new Availability(percent);
        }

        @Override
        public String toString() {
            return Decimals.canonical(percent) + "%";
        }
    }
}
