package dev.forewarn.model;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** New data arrives on each calendar day of a zone, before a time of that day. */
public record DailyDeadline(LocalTime time, ZoneId zone) implements ServiceLevelTarget {

    private static final Pattern WRITTEN = Pattern.compile(
            "(?i)(?:daily )?(?:by |at )?(\\d{1,2}):(\\d\\d)(?::00)?(?: ?(?:in )?\\(?([a-z+-][^ ()]*)\\)?)?");

    /** Reads {@code daily by 06:00 Europe/Berlin} or {@code 06:00+01:00}. With no zone it is UTC. */
    static @Nullable DailyDeadline parse(String text) {
        Matcher parts = WRITTEN.matcher(text.strip());
        if (!parts.matches()) {
            return null;
        }
        try {
            return new DailyDeadline(
                    LocalTime.of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))),
                    ZoneId.of(Objects.requireNonNullElse(parts.group(3), "UTC").replaceFirst("^Z$", "UTC")));
        } catch (DateTimeException noSuchTimeOrZone) {
            return null;
        }
    }

    /** Returns when the next delivery is due, given a delivery that counts for the day on which it came. */
    public Instant afterDeliveryAt(Instant delivery) {
        return on(dayOf(delivery).plusDays(1));
    }

    public Instant firstAfter(Instant start) {
        Instant today = on(dayOf(start));
        return today.isAfter(start) ? today : afterDeliveryAt(start);
    }

    /** Returns true if this deadline is never later in the day than the other. */
    public boolean within(DailyDeadline other) {
        return zone.normalized().equals(other.zone.normalized())
                && !on(LocalDate.EPOCH).isAfter(other.on(LocalDate.EPOCH));
    }

    /** Treats a deadline of midnight as the end of the day, since a day's data cannot arrive before the day starts. */
    private Instant on(LocalDate day) {
        return (time.equals(LocalTime.MIDNIGHT) ? day.plusDays(1) : day)
                .atTime(time)
                .atZone(zone)
                .toInstant();
    }

    private LocalDate dayOf(Instant instant) {
        return LocalDate.ofInstant(instant, zone);
    }

    @Override
    public String toString() {
        return "daily by " + time + " " + zone;
    }
}
