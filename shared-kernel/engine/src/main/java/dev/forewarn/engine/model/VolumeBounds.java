package dev.forewarn.engine.model;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How many records arrive in each period. Both bounds are included.
 *
 * @param most none where there is no upper bound
 */
public record VolumeBounds(long least, @Nullable Long most, Duration per) implements Target {

    private static final Pattern WRITTEN = Pattern.compile(
            "(?:(?:between )?(#) ?(?:to|and|-|\\.\\.) ?(#)|at least (#)|at most (#)) ?(?:rows|records|events|messages)? ?(?:per |/ ?)(.{1,30})"
                    .replace("#", "\\d{1,15}|\\d{1,3}(?:,\\d{3}){1,4}"));
    private static final Instant A_MONDAY = Instant.parse("1969-12-29T00:00:00Z");

    /** Reads {@code 1000 to 5000 per day}, {@code at least 10 rows per hour} or {@code at most 500 per 15 minutes}. */
    static @Nullable VolumeBounds parse(String text) {
        Matcher parts = WRITTEN.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return null;
        }
        String period = parts.group(5);
        Duration per = Periods.parse(period.matches("[a-z]+") ? "1 " + period : period);
        Long least = number(parts.group(1), parts.group(3));
        Long most = number(parts.group(2), parts.group(4));
        if (per == null || per.toMinutes() == 0 || (least != null && most != null && least > most)) {
            return null;
        }
        return new VolumeBounds(least == null ? 0 : least, most, per);
    }

    /** The start of the period that holds this time. Days start at midnight UTC, and weeks on Monday. */
    public Instant periodAt(Instant time) {
        return time.minusMillis(Math.floorMod(Duration.between(A_MONDAY, time).toMillis(), per.toMillis()));
    }

    public boolean exceededBy(long records) {
        return most != null && records > most;
    }

    /** Whether it allows nothing that the other does not. */
    public boolean within(VolumeBounds other) {
        return per.equals(other.per) && least >= other.least && !other.exceededBy(most == null ? Long.MAX_VALUE : most);
    }

    private static @Nullable Long number(@Nullable String one, @Nullable String other) {
        String digits = one == null ? other : one;
        return digits == null ? null : Long.valueOf(digits.replace(",", ""));
    }

    @Override
    public String toString() {
        String bounds = most == null ? "at least %1$,d" : least == 0 ? "at most %2$,d" : "%1$,d to %2$,d";
        return String.format(Locale.ROOT, bounds, least, most) + " per "
                + Periods.words(per).replaceFirst("^1 ", "");
    }
}
