package dev.forewarn.console.frame;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How times, numbers and the API's codes read on a page. */
public final class Words {
    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Words() {}

    public static String minute(Instant time) {
        return MINUTE.format(time);
    }

    public static String day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC).toString();
    }

    /** Rounds down, so that a countdown never promises more time than is left. */
    public static String relative(Instant time, Instant now) {
        Duration gap = Duration.between(now, time).abs();
        boolean ahead = time.isAfter(now);
        if (gap.toMinutes() == 0) {
            return ahead ? "in under a minute" : "just now";
        }
        String amount = count(gap.toMinutes(), "minute");
        if (gap.toHours() > 0) {
            amount = gap.toDays() > 1 ? count(gap.toDays(), "day") : count(gap.toHours(), "hour");
        }
        return ahead ? "in " + amount : amount + " ago";
    }

    public static String period(Duration period) {
        if (period.equals(Duration.ofDays(period.toDays()))) {
            return count(period.toDays(), "day");
        }
        return period.toMinutesPart() == 0 ? count(period.toHours(), "hour") : count(period.toMinutes(), "minute");
    }

    /** A measured length of time, such as "4 h 50 min". */
    public static String lasting(Duration time) {
        if (time.toDays() > 0) {
            return time.toDays() + " d " + time.toHoursPart() + " h";
        }
        if (time.toHours() > 0) {
            return time.toHours() + " h " + time.toMinutesPart() + " min";
        }
        return time.toMinutes() > 0 ? time.toMinutes() + " min" : time.toSeconds() + " s";
    }

    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String percent(BigDecimal percent) {
        return percent.stripTrailingZeros().toPlainString() + "%";
    }

    /** {@code IN_PLACE} reads "In place". */
    public static String label(String code) {
        if (code.equals("PAGERDUTY")) {
            return "PagerDuty";
        }
        return code.charAt(0) + code.substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** The style sheet's colour for a state, an answer or a severity. */
    public static String tone(String code) {
        return switch (code) {
            case "ACTIVE", "PUBLISHED", "PUBLISHABLE", "READY", "SAFE", "CLEARED", "DELIVERED", "VALID" -> "good";
            case "DEPRECATED", "ANNOUNCED", "RISKY", "NEEDS_NOTICE", "WAITING", "PENDING", "WARNING", "UNDECLARED" ->
                "warn";
            case "BREAKING",
                    "OBJECTED",
                    "REFUSED",
                    "ALERT",
                    "FAILED",
                    "OVERRIDE",
                    "STALE",
                    "UNCLAIMED",
                    "UNREACHED",
                    "OVERDUE" -> "bad";
            case "HEALTHY", "RESOLVED" -> "good";
            case "DEGRADED", "ERROR" -> "warn";
            case "FAILING", "CRITICAL" -> "bad";
            case "OPEN", "ACKNOWLEDGED", "RETIRING" -> "info";
            default -> "plain";
        };
    }

    public static String consumer(@Nullable String team, String consumer) {
        return team == null ? consumer : team + "/" + consumer;
    }

    public static String fields(@Nullable List<String> fields) {
        if (fields == null) {
            return "all fields";
        }
        return fields.isEmpty() ? "no field" : String.join(", ", fields);
    }

    /** What a deprecation ends. */
    public static String target(String contract, int major, @Nullable String field) {
        return (field == null ? "" : field + " of ") + contract + " v" + major;
    }
}
