package dev.forewarn.console.deprecation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.client.Deprecations;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BurnDownChartTest {
    private static final LocalDate START = LocalDate.parse("2031-01-06");

    @Test
    void stepsOnTheDaysOnWhichTheCountChanged() {
        assertThat(chart(4, 2, 2, 1, 1).line()).isEqualTo("M36 28 H370 V118 H537");
    }

    @Test
    void widensToHoldTheDaysAfterTheSunset() {
        BurnDownChart chart = chart(1, 1, 1, 1);
        assertThat(chart.x(chart.sunset())).isEqualTo(370);
        assertThat(chart.x(chart.last().day())).isEqualTo(BurnDownChart.RIGHT);
    }

    @Test
    void hasWholeTicksThatReachTheHighestCount() {
        assertThat(chart(0, 0).ticks()).containsExactly(0, 1);
        assertThat(chart(9, 10).ticks()).containsExactly(0, 3, 6, 9, 12);
    }

    private static BurnDownChart chart(int daysToSunset, int... remaining) {
        return BurnDownChart.of(
                IntStream.range(0, remaining.length)
                        .mapToObj(day -> new Deprecations.DayRemaining(START.plusDays(day), remaining[day]))
                        .toList(),
                START.plusDays(daysToSunset));
    }
}
