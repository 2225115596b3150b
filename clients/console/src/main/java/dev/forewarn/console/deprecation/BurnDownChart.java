package dev.forewarn.console.deprecation;

import dev.forewarn.client.Deprecations;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/**
 * The layout of the chart of how many consumers remained on each day.
 *
 * @param days never empty
 * @param span how many days the horizontal axis covers
 * @param ceiling the count at the top of the vertical axis
 */
record BurnDownChart(List<Deprecations.DayRemaining> days, LocalDate sunset, long span, int ceiling) {
    static final int WIDTH = 720;
    static final int HEIGHT = 240;
    static final int LEFT = 36;
    static final int RIGHT = 704;
    static final int TOP = 28;
    static final int BOTTOM = 208;

    private static final int MAX_STEPS = 4;

    static BurnDownChart of(List<Deprecations.DayRemaining> days, LocalDate sunset) {
        LocalDate first = days.get(0).day();
        long span = Math.max(days.size() - 1, Math.max(1, ChronoUnit.DAYS.between(first, sunset)));
        int highest = Math.max(
                1,
                days.stream()
                        .mapToInt(Deprecations.DayRemaining::remaining)
                        .max()
                        .orElse(0));
        int step = stepFor(highest);
        return new BurnDownChart(days, sunset, span, (highest + step - 1) / step * step);
    }

    Deprecations.DayRemaining first() {
        return days.get(0);
    }

    Deprecations.DayRemaining last() {
        return days.get(days.size() - 1);
    }

    LocalDate end() {
        return first().day().plusDays(span);
    }

    int x(LocalDate day) {
        return LEFT + (int) ((RIGHT - LEFT) * ChronoUnit.DAYS.between(first().day(), day) / span);
    }

    int y(int remaining) {
        return BOTTOM - (BOTTOM - TOP) * remaining / ceiling;
    }

    /** The counts that get a grid line. */
    List<Integer> ticks() {
        return Stream.iterate(0, tick -> tick <= ceiling, tick -> tick + stepFor(ceiling))
                .toList();
    }

    /** An SVG path that steps at each day on which the count changed. */
    String line() {
        StringBuilder path = new StringBuilder("M" + LEFT + " " + y(first().remaining()));
        for (int i = 1; i < days.size(); i++) {
            if (days.get(i).remaining() != days.get(i - 1).remaining()) {
                path.append(" H")
                        .append(x(days.get(i).day()))
                        .append(" V")
                        .append(y(days.get(i).remaining()));
            }
        }
        return path.append(" H").append(x(last().day())).toString();
    }

    String area() {
        return line() + " V" + BOTTOM + " H" + LEFT + " Z";
    }

    private static int stepFor(int highest) {
        return (highest + MAX_STEPS - 1) / MAX_STEPS;
    }
}
