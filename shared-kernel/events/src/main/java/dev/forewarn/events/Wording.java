package dev.forewarn.events;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.Sha256;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Formats times, periods and lists for sentences. */
public final class Wording {
    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'").withZone(ZoneOffset.UTC);
    private static final int MOST_LISTED = 5;

    private Wording() {}

    public static String of(Instant instant) {
        return MINUTE.format(instant);
    }

    public static String of(Duration period) {
        if (period.equals(Duration.ofDays(period.toDays()))) {
            return count(period.toDays(), "day");
        }
        return period.equals(Duration.ofHours(period.toHours())) ? count(period.toHours(), "hour") : period.toString();
    }

    /** A measured length of time, in its two largest units: "2 hours 5 minutes". */
    public static String lasting(Duration time) {
        long[] amounts = {time.toDays(), time.toHoursPart(), time.toMinutesPart(), time.toSecondsPart()};
        List<String> units = List.of("day", "hour", "minute", "second");
        int first = 0;
        while (first < amounts.length - 1 && amounts[first] == 0) {
            first++;
        }
        boolean more = first < amounts.length - 1 && amounts[first + 1] > 0;
        return count(amounts[first], units.get(first))
                + (more ? " " + count(amounts[first + 1], units.get(first + 1)) : "");
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** The first few items, and how many more there are. */
    public static String list(Collection<?> items) {
        return list(items, ", ");
    }

    public static String list(Collection<?> items, String separator) {
        String first = items.stream()
                .limit(MOST_LISTED)
                .map(item -> item instanceof ConsumerId consumer ? consumer.shown() : String.valueOf(item))
                .collect(Collectors.joining(separator));
        return items.size() > MOST_LISTED ? first + " and " + (items.size() - MOST_LISTED) + " more" : first;
    }

    /** Cuts a text that is too long, and appends a hash so that texts with the same start stay distinct. */
    public static String shortened(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        String end = "… (" + Sha256.of(text).substring(0, 8) + ")";
        int kept = most - end.length();
        return text.substring(0, Character.isLowSurrogate(text.charAt(kept)) ? kept - 1 : kept) + end;
    }

    public static String blockers(List<Blocker> blockers) {
        return list(blockers.stream().map(Blocker::message).toList(), "; ");
    }

    /** Names a major, or one field of it, in a sentence. */
    public static String target(ContractId contract, int major, @Nullable String field) {
        return (field == null ? "" : field + " of ") + contract + " v" + major;
    }

    /** Words how long a source of reads has been silent. The epoch means that it has never reported. */
    public static String silence(Instant lastReport) {
        return lastReport.equals(Instant.EPOCH) ? "has never reported" : "has not reported since " + of(lastReport);
    }
}
