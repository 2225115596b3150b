package dev.forewarn.cli.table;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a time as warehouses, drivers and spreadsheets spell it, and never guesses between two meanings. */
public record TimestampParser(
        @Nullable DateOrder order, @Nullable ZoneId zone) {

    private static final Pattern NUMBER = Pattern.compile("\\d{1,20}(?:[.,]\\d{1,20})?(?:[eE]\\+?\\d{1,2})?");
    private static final Pattern COMPACT =
            Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:[T _]?(\\d\\d)(\\d\\d)(\\d\\d)(\\D.*)?)?");
    private static final Pattern CLOCK = Pattern.compile(
            "(?i)(?:T|,? (?:at )?)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9})\\d*+)?)? ?(?:([ap])\\.?m\\b\\.?)?");
    private static final Pattern YEAR_LAST = Pattern.compile("(.*?) ?\\b(20\\d\\d)");

    /** Abbreviations with one common meaning. CST, IST and BST each have several. */
    private static final Map<String, Integer> HOURS_FROM_UTC = Map.ofEntries(
            Map.entry("WET", 0),
            Map.entry("WEST", 1),
            Map.entry("CET", 1),
            Map.entry("CEST", 2),
            Map.entry("EET", 2),
            Map.entry("EEST", 3),
            Map.entry("EST", -5),
            Map.entry("EDT", -4),
            Map.entry("CDT", -5),
            Map.entry("MST", -7),
            Map.entry("MDT", -6),
            Map.entry("PST", -8),
            Map.entry("PDT", -7),
            Map.entry("JST", 9),
            Map.entry("AEST", 10),
            Map.entry("AEDT", 11));

    private static final LocalDateTime SPREADSHEET_EPOCH =
            LocalDate.of(1899, 12, 30).atStartOfDay();
    private static final Instant EARLIEST = Instant.parse("1990-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

    /** An ambiguous time stops the import, as it likely affects every row. Nonsense spoils only its own row. */
    public Instant parse(String value, long line) {
        try {
            return read(value.replaceAll("\\s+", " "), line);
        } catch (DateTimeException | ArithmeticException e) {
            throw unreadable();
        }
    }

    /** As {@link #parse}, but only for the years 1990 to 2199, as a log's times are. */
    public Instant parseRecent(String value, long line) {
        Instant instant = parse(value, line);
        if (instant.isAfter(EARLIEST) && instant.isBefore(LATEST)) {
            return instant;
        }
        throw unreadable();
    }

    public static @Nullable LocalTime timeOfDay(String value) {
        Matcher clock = CLOCK.matcher(" " + value);
        try {
            return clock.matches() ? time(clock) : null;
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    private static BadRowException unreadable() {
        return new BadRowException("the time cannot be read; write it like 2027-01-31 14:05:00Z");
    }

    private Instant read(String value, long line) {
        Matcher compact = COMPACT.matcher(value);
        if (compact.matches()) {
            return read(compact.replaceFirst(compact.group(4) == null ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6$7"), line);
        }
        if (NUMBER.matcher(value).matches()) {
            return fromNumber(new BigDecimal(value.replace(',', '.')), value, line);
        }
        Matcher clock = CLOCK.matcher(value);
        if (!clock.find()) {
            return DateParser.parse(value, order, line)
                    .atStartOfDay(localZone())
                    .toInstant();
        }
        String date = value.substring(0, clock.start());
        String rest = value.substring(clock.end()).strip();
        Matcher yearLast = YEAR_LAST.matcher(rest);
        if (yearLast.matches()) {
            date += " " + yearLast.group(2);
            rest = yearLast.group(1);
        }
        return DateParser.parse(date, order, line)
                .atTime(time(clock))
                .atZone(zoneOf(rest, line))
                .toInstant();
    }

    /** Reads spreadsheet days, or epoch seconds or their fractions. For times since 1990, the size shows the unit. */
    private Instant fromNumber(BigDecimal number, String value, long line) {
        if (value.matches("\\d[.,]\\d{0,5}[eE].*") && number.precision() < 7) {
            throw new TableException(
                    line, "a spreadsheet has rounded the time to \"" + value + "\". Use the file as it was made.");
        }
        if (number.compareTo(BigDecimal.valueOf(1_000_000)) < 0) {
            long seconds = Math.round(number.doubleValue() * 86_400);
            return SPREADSHEET_EPOCH.plusSeconds(seconds).atZone(localZone()).toInstant();
        }
        BigDecimal seconds = number;
        while (seconds.compareTo(BigDecimal.valueOf(LATEST.getEpochSecond())) > 0) {
            seconds = seconds.movePointLeft(3);
        }
        return Instant.ofEpochMilli(seconds.movePointRight(3).longValue());
    }

    private static LocalTime time(Matcher clock) {
        int hour = Integer.parseInt(clock.group(1));
        if (clock.group(5) != null && hour <= 12) {
            hour = hour % 12 + (clock.group(5).equalsIgnoreCase("p") ? 12 : 0);
        }
        String nanos = (Objects.requireNonNullElse(clock.group(4), "") + "000000000").substring(0, 9);
        return LocalTime.of(
                hour,
                Integer.parseInt(clock.group(2)),
                Integer.parseInt(Objects.requireNonNullElse(clock.group(3), "0")),
                Integer.parseInt(nanos));
    }

    private ZoneId zoneOf(String text, long line) {
        // In "+01:00[Europe/Paris]" and "+0100 CET" the offset says it all.
        String name = text.replaceFirst("^((?:GMT|UTC)?[+-][\\d:]+).*", "$1");
        String upper = name.toUpperCase(Locale.ROOT);
        if (name.isEmpty()) {
            return localZone();
        }
        if (upper.matches("Z|UTC?|GMT")) {
            return ZoneOffset.UTC;
        }
        if (!upper.matches("[A-Z]{2,5}")) {
            return ZoneId.of(name);
        }
        Integer hours = HOURS_FROM_UTC.get(upper);
        if (hours != null) {
            return ZoneOffset.ofHours(hours);
        }
        if (zone == null) {
            throw new TableException(
                    line, "\"" + name + "\" can mean several time zones. Say which, as in --zone America/Chicago.");
        }
        return zone;
    }

    private ZoneId localZone() {
        return Objects.requireNonNullElse(zone, ZoneOffset.UTC);
    }
}
