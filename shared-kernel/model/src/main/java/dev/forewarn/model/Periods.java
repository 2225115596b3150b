package dev.forewarn.model;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lengths of time as people write them. A day is 24 hours, a month 30 days and a year 365. */
public final class Periods {
    private static final long DAY = 86_400_000;
    private static final BigDecimal LONGEST = BigDecimal.valueOf(1000 * 365 * DAY);
    private static final String AMOUNT = "(\\d{1,15}(?:\\.\\d{1,9})?)";
    private static final Pattern ISO =
            Pattern.compile("p(?=.)(?:#y)?(?:#m)?(?:#w)?(?:#d)?(?:t(?=.)(?:#h)?(?:#m)?(?:#s)?)?".replace("#", AMOUNT));
    private static final long[] ISO_UNITS = {365 * DAY, 30 * DAY, 7 * DAY, DAY, 3_600_000, 60_000, 1000};
    private static final Pattern WORDS = Pattern.compile(AMOUNT + " ?([a-z]{1,12})");

    private Periods() {}

    /** Reads {@code P3M}, {@code 25h} or {@code 14 days}; null if the text is no length of time. */
    public static @Nullable Duration parse(String text) {
        String lower = text.strip().toLowerCase(Locale.ROOT);
        BigDecimal millis = BigDecimal.ZERO;
        Matcher iso = ISO.matcher(lower);
        Matcher words = WORDS.matcher(lower);
        if (iso.matches()) {
            for (int i = 0; i < ISO_UNITS.length; i++) {
                millis = millis.add(times(iso.group(i + 1), ISO_UNITS[i]));
            }
        } else if (words.matches() && unit(words.group(2)) > 0) {
            millis = times(words.group(1), unit(words.group(2)));
        } else {
            return null;
        }
        return millis.compareTo(LONGEST) > 0 ? null : Duration.ofMillis(millis.longValue());
    }

    /** ISO 8601, in days where they are whole. */
    public static String iso(Duration period) {
        return period.toMillis() % DAY == 0 ? "P" + period.toDays() + "D" : period.toString();
    }

    /** Words a period in its largest whole unit, such as "14 days" or "90 minutes". */
    public static String words(Duration period) {
        for (String name : List.of("day", "hour", "minute", "second")) {
            if (period.toMillis() % unit(name) == 0) {
                long count = period.toMillis() / unit(name);
                return count + " " + name + (count == 1 ? "" : "s");
            }
        }
        return period.toMillis() + " ms";
    }

    /** A length of time in {@link #words}, and any other text as it is. */
    public static String inWords(String text) {
        Duration period = parse(text);
        return period == null ? text : words(period);
    }

    private static BigDecimal times(@Nullable String amount, long unit) {
        return amount == null ? BigDecimal.ZERO : new BigDecimal(amount).multiply(BigDecimal.valueOf(unit));
    }

    private static long unit(String word) {
        return switch (word) {
            case "ms", "millisecond", "milliseconds" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000;
            case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> DAY;
            case "w", "wk", "week", "weeks" -> 7 * DAY;
            case "mo", "month", "months" -> 30 * DAY;
            case "y", "yr", "yrs", "year", "years" -> 365 * DAY;
            default -> 0;
        };
    }
}
