package dev.forewarn.console.health;

import dev.forewarn.client.Health;
import dev.forewarn.console.web.DisplayText;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The layout of a chart with a bar for each hour or day. A bar's bad part is drawn on top of its good one.
 *
 * @param ceiling the value at the top. It is even, so that the middle grid line has a whole number.
 * @param thresholds promised values, drawn as lines
 */
record BarChart(String title, String caption, List<Bar> bars, long ceiling, String unit, List<Threshold> thresholds) {

    static final int WIDTH = 720;
    static final int HEIGHT = 176;
    static final int LEFT = 76;
    static final int RIGHT = 712;
    static final int TOP = 14;
    static final int BOTTOM = 146;

    private static final int HOURS = 48;
    private static final int DAYS = 30;
    private static final int MIN_BAR_HEIGHT = 2;

    /** @param description the text for the tooltip and for screen readers */
    record Bar(String label, double good, double bad, String description) {}

    record Threshold(double value, String label) {}

    static BarChart ofHours(Health.Feed feed, Instant now) {
        Map<Instant, Health.Hour> known =
                feed.hours().stream().collect(Collectors.toMap(Health.Hour::hour, hour -> hour));
        List<Bar> bars = IntStream.range(0, HOURS)
                .mapToObj(i -> now.truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(HOURS - 1L - i)))
                .map(start -> known.getOrDefault(start, new Health.Hour(start, 0, 0)))
                .map(hour -> records(DisplayText.minute(hour.hour()), hour.records(), hour.rejected()))
                .toList();
        return ofRecords("Records by hour", bars, feed, Duration.ofHours(1));
    }

    static BarChart ofDays(Health.Feed feed, Instant now) {
        List<Bar> bars = days(feed, now)
                .map(day -> records(day.day().toString(), day.records(), day.rejected()))
                .toList();
        return ofRecords("Records by day", bars, feed, Duration.ofDays(1));
    }

    static BarChart ofAvailability(Health.Feed feed, Instant now) {
        List<Bar> bars = days(feed, now).map(BarChart::availability).toList();
        return new BarChart(
                "Availability by day",
                "The share of each day in which the data was fresh. Red is stale.",
                bars,
                100,
                "%",
                List.of());
    }

    List<Long> ticks() {
        return List.of(0L, ceiling / 2, ceiling);
    }

    /** Abbreviates a grid line's value, as in 500, 2.5K or 10M. */
    String label(long tick) {
        NumberFormat compact = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        compact.setMaximumFractionDigits(1);
        return compact.format(tick) + unit;
    }

    int x(int bar) {
        return LEFT + 2 + (RIGHT - LEFT) * bar / bars.size();
    }

    int barWidth() {
        return (RIGHT - LEFT) / bars.size() - 3;
    }

    int y(double value) {
        return BOTTOM - (int) Math.round((BOTTOM - TOP) * value / (double) ceiling);
    }

    int height(Bar bar) {
        return bar.good() + bar.bad() == 0 ? 0 : Math.max(MIN_BAR_HEIGHT, BOTTOM - y(bar.good() + bar.bad()));
    }

    /** The bad part has a minimum height, so that one bad record in a million still shows. */
    int badHeight(Bar bar) {
        return bar.bad() == 0 ? 0 : Math.max(MIN_BAR_HEIGHT, BOTTOM - y(bar.bad()));
    }

    private static BarChart ofRecords(String title, List<Bar> bars, Health.Feed feed, Duration each) {
        List<Threshold> thresholds = new ArrayList<>();
        feed.volumes().stream().filter(volume -> volume.per().equals(each)).forEach(volume -> {
            if (volume.least() > 0) {
                thresholds.add(new Threshold((double) volume.least(), "At least"));
            }
            if (volume.most() != null) {
                thresholds.add(new Threshold(volume.most().doubleValue(), "At most"));
            }
        });
        double highest = Stream.concat(
                        bars.stream().map(bar -> bar.good() + bar.bad()),
                        thresholds.stream().map(Threshold::value))
                .reduce(0.0, Math::max);
        String caption = "Red records had a critical violation."
                + (thresholds.isEmpty() ? "" : " Dashed lines are the promised volume.");
        return new BarChart(title, caption, bars, roundedUp(highest), "", thresholds);
    }

    private static long roundedUp(double value) {
        long power = 1;
        while (10.0 * (double) power < value) {
            power *= 10;
        }
        long step = 2 * power;
        return Math.max(1, (long) Math.ceil(value / (double) step)) * step;
    }

    private static Bar records(String label, long records, long rejected) {
        String description = DisplayText.count(records, "record")
                + (rejected == 0 ? "" : ", " + DisplayText.number(rejected) + " rejected");
        return new Bar(label, (double) (records - rejected), (double) rejected, label + ": " + description);
    }

    private static Bar availability(Health.Day day) {
        BigDecimal percent = day.availability();
        String label = day.day().toString();
        return percent == null
                ? new Bar(label, 0, 0, label + ": not monitored")
                : new Bar(
                        label,
                        percent.doubleValue(),
                        100 - percent.doubleValue(),
                        label + ": " + DisplayText.percent(percent));
    }

    private static Stream<Health.Day> days(Health.Feed feed, Instant now) {
        Map<LocalDate, Health.Day> known = feed.days().stream().collect(Collectors.toMap(Health.Day::day, day -> day));
        LocalDate tomorrow = LocalDate.ofInstant(now, ZoneOffset.UTC).plusDays(1);
        return tomorrow.minusDays(DAYS)
                .datesUntil(tomorrow)
                .map(date -> known.getOrDefault(date, new Health.Day(date, 0, 0, Duration.ZERO, null)));
    }
}
