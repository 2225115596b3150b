package dev.forewarn.cli.table;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a calendar date, in numbers or with an English month. */
public final class DateParser {

    private static final Pattern WEEKDAY = Pattern.compile("^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*+[., ]*+");
    private static final Pattern ORDINAL = Pattern.compile("(?<=\\d)(?:ST|ND|RD|TH)\\b");
    private static final Pattern SEPARATOR = Pattern.compile("[-/., ]++");

    private DateParser() {}

    public static LocalDate parse(String text, @Nullable DateOrder order, long line) {
        String bare = WEEKDAY.matcher(text.toUpperCase(Locale.ROOT)).replaceFirst("");
        List<String> parts = List.of(SEPARATOR.split(ORDINAL.matcher(bare).replaceAll("")));
        if (parts.size() != 3) {
            throw new DateTimeException("Not three parts");
        }
        List<DateOrder> orders = Stream.of(DateOrder.values())
                .filter(candidate -> read(parts, candidate) != null)
                .toList();
        if (order != null && isAllNumbers(parts) && parts.get(0).length() <= 2) {
            LocalDate date = read(parts, order);
            if (date == null && !orders.isEmpty()) {
                throw new TableException(line, "\"" + text + "\" is no date in the order that --date-order gives.");
            }
        }
        DateOrder chosen = order != null && orders.contains(order) ? order : conventional(text, parts, orders);
        List<LocalDate> meanings = (chosen == null ? orders.stream() : Stream.of(chosen))
                .flatMap(candidate -> Stream.ofNullable(read(parts, candidate)))
                .distinct()
                .toList();
        if (meanings.size() > 1) {
            throw new TableException(
                    line,
                    "\"" + text + "\" can be " + meanings.get(0) + " or " + meanings.get(1)
                            + ". Say which with --date-order " + name(orders.get(0)) + " or --date-order "
                            + name(orders.get(1)) + ".");
        }
        return meanings.stream().findFirst().orElseThrow(() -> new DateTimeException("No such date"));
    }

    /** The day comes first in 01.02.2027 and in 01-Feb-27, wherever those are written. */
    private static @Nullable DateOrder conventional(String text, List<String> parts, List<DateOrder> orders) {
        boolean dotted = text.contains(".") && parts.get(2).length() == 4;
        return (dotted || !isAllNumbers(parts)) && orders.contains(DateOrder.DMY) ? DateOrder.DMY : null;
    }

    private static @Nullable LocalDate read(List<String> parts, DateOrder order) {
        String day = parts.get(order.name().indexOf('D'));
        String year = parts.get(order.name().indexOf('Y'));
        int month = month(parts.get(order.name().indexOf('M')));
        if (!isNumber(day)
                || day.length() > 2
                || !isNumber(year)
                || year.length() % 2 != 0
                || month < 1
                || month > 12) {
            return null;
        }
        YearMonth within = YearMonth.of(Integer.parseInt(year) + (year.length() == 2 ? 2000 : 0), month);
        return within.isValidDay(Integer.parseInt(day)) ? within.atDay(Integer.parseInt(day)) : null;
    }

    private static int month(String part) {
        return isNumber(part)
                ? Integer.parseInt(part)
                : Stream.of(Month.values())
                        .filter(month -> part.length() >= 3 && month.name().startsWith(part))
                        .mapToInt(Month::getValue)
                        .findFirst()
                        .orElse(0);
    }

    private static boolean isAllNumbers(List<String> parts) {
        return parts.stream().allMatch(DateParser::isNumber);
    }

    private static boolean isNumber(String part) {
        return !part.isEmpty() && part.length() <= 4 && part.chars().allMatch(digit -> digit >= '0' && digit <= '9');
    }

    private static String name(DateOrder order) {
        return order.name().toLowerCase(Locale.ROOT);
    }
}
