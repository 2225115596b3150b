package dev.forewarn.model;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How many records arrive in each period. Both bounds are included.
 *
 * @param most null if there is no upper bound
 * @param per the length of a period, which is approximate for months
 * @param months the number of calendar months in a period, if it is counted in months
 */
public record VolumeBounds(
        long least,
        @Nullable Long most,
        Duration per,
        @Nullable Integer months) implements ServiceLevelTarget {

    private static final Pattern WRITTEN = Pattern.compile(
            "(?:(?:between )?(#) ?(?:to|and|-|\\.\\.) ?(#)|at least (#)|at most (#)) ?(?:rows|records|events|messages)? ?(?:per |/ ?)(.{1,30})"
                    .replace("#", "\\d{1,15}|\\d{1,3}(?:,\\d{3}){1,4}"));
    private static final Pattern MONTHS_OR_YEARS = Pattern.compile("[\\d. ]++(?:mo|y).*|p[^t]*[ym].*");
    private static final Pattern WHOLE_MONTHS = Pattern.compile("p?(\\d{1,5}) ?(?:(m|mo|months?)|y|yrs?|years?)");
    private static final Instant A_MONDAY = Instant.parse("1969-12-29T00:00:00Z");

    /** Reads {@code 1000 to 5000 per day}, {@code at least 10 rows per hour} or {@code at most 500 per 15 minutes}. */
    static @Nullable VolumeBounds parse(String text) {
        Matcher parts = WRITTEN.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return null;
        }
        String period = parts.group(5).strip().replaceFirst("^[a-z]+$", "1 $0");
        Duration per = Periods.parse(period);
        Integer months = null;
        if (MONTHS_OR_YEARS.matcher(period).matches()) {
            Matcher whole = WHOLE_MONTHS.matcher(period);
            if (!whole.matches()) {
                return null;
            }
            months = Integer.parseInt(whole.group(1)) * (whole.group(2) == null ? 12 : 1);
        }
        Long least = number(parts.group(1), parts.group(3));
        Long most = number(parts.group(2), parts.group(4));
        if (per == null || per.toMinutes() == 0 || (least != null && most != null && least > most)) {
            return null;
        }
        return new VolumeBounds(least == null ? 0 : least, most, per, months);
    }

    /** The start of the period that holds this time. Days start at midnight UTC, weeks on Monday, and months on their first. */
    public Instant periodAt(Instant time) {
        if (months != null) {
            LocalDate day = LocalDate.ofInstant(time, ZoneOffset.UTC);
            int into = Math.floorMod(day.getYear() * 12 + day.getMonthValue() - 1, months);
            return day.withDayOfMonth(1)
                    .minusMonths(into)
                    .atStartOfDay(ZoneOffset.UTC)
                    .toInstant();
        }
        return time.minusMillis(Math.floorMod(Duration.between(A_MONDAY, time).toMillis(), per.toMillis()));
    }

    /** The end of the period with this start. */
    public Instant endOf(Instant start) {
        return months == null
                ? start.plus(per)
                : start.atOffset(ZoneOffset.UTC).plusMonths(months).toInstant();
    }

    public boolean sharesPeriodsWith(VolumeBounds other) {
        return Objects.equals(months, other.months) && (months != null || per.equals(other.per));
    }

    public boolean exceededBy(long records) {
        return most != null && records > most;
    }

    /** Returns true if these bounds allow no volume that the other bounds forbid. */
    public boolean within(VolumeBounds other) {
        return sharesPeriodsWith(other)
                && least >= other.least
                && !other.exceededBy(most == null ? Long.MAX_VALUE : most);
    }

    private static @Nullable Long number(@Nullable String one, @Nullable String other) {
        String digits = one == null ? other : one;
        return digits == null ? null : Long.valueOf(digits.replace(",", ""));
    }

    @Override
    public String toString() {
        String bounds = most == null ? "at least %1$,d" : least == 0 ? "at most %2$,d" : "%1$,d to %2$,d";
        String period =
                months == null ? Periods.words(per) : months % 12 == 0 ? months / 12 + " years" : months + " months";
        return String.format(Locale.ROOT, bounds, least, most) + " per " + period.replaceFirst("^1 (.+?)s?$", "$1");
    }
}
