package dev.forewarn.cli.frame;

import dev.forewarn.events.Wording;
import dev.forewarn.model.Periods;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converts dates and periods as people type them. A time with no zone is UTC. */
public final class TimeArguments {
    private TimeArguments() {}

    /** A bare date is its first instant. */
    public static final class Start implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            return instant(text, LocalTime.MIN);
        }
    }

    /** A bare date is its last instant, so that the day is included. */
    public static final class End implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            return instant(text, LocalTime.MAX.truncatedTo(ChronoUnit.MILLIS));
        }
    }

    public static final class Length implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            if (text.matches("(?i)[\\d. ]+m")) {
                throw new TypeConversionException("'" + text + "' could be minutes or months. Write 3min or 3mo.");
            }
            Duration period = Periods.parse(text);
            if (period == null) {
                throw new TypeConversionException("'" + text + "' is no period. Write it like 14d, 36h or P14D.");
            }
            return period;
        }
    }

    /** Formats a distance in time like "in 12 days" or "3 hours ago". */
    public static String distance(Instant now, Instant then) {
        Duration gap = Duration.between(now, then).abs();
        if (gap.toMinutes() == 0) {
            return "now";
        }
        String length = gap.toHours() == 0
                ? Wording.count(gap.toMinutes(), "minute")
                : gap.toHours() < 48
                        ? Wording.count(gap.toHours(), "hour")
                        : Wording.count(gap.plusHours(12).toDays(), "day");
        return then.isAfter(now) ? "in " + length : length + " ago";
    }

    private static Instant instant(String text, LocalTime ofBareDate) {
        String iso = text.strip().replaceFirst(" ?UTC$", "").replace(' ', 'T');
        try {
            if (!iso.contains("T")) {
                return LocalDate.parse(iso).atTime(ofBareDate).toInstant(ZoneOffset.UTC);
            }
            return OffsetDateTime.parse(iso.matches(".*T.*[Z+-].*") ? iso : iso + "Z")
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw new TypeConversionException(
                    "'" + text + "' is no date. Write it like 2027-01-08 or 2027-01-08T09:00Z.");
        }
    }
}
