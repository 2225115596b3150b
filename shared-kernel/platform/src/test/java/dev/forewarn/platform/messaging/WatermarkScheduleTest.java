package dev.forewarn.platform.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WatermarkScheduleTest {
    private static final Duration MOST_LAG = Duration.ofMinutes(1);

    private Duration idle = Duration.ofHours(1);

    @Test
    void anIdleServiceSendsEveryEighthMarkAndAllAgainOnceItHasWork() {
        WatermarkSchedule schedule = WatermarkSchedule.pausing(() -> idle, MOST_LAG);
        assertThat(next(9, schedule)).containsExactly(true, false, false, false, false, false, false, false, true);
        assertThat(schedule.longestSilence())
                .isGreaterThan(WatermarkSchedule.INTERVAL.multipliedBy(8))
                .isLessThan(MOST_LAG);

        idle = Duration.ofSeconds(14);
        assertThat(next(3, schedule)).containsOnly(true);
    }

    @Test
    void noMarkIsLeftOutWhereTheGatesShutAfterAShortSilence() {
        assertThat(next(3, WatermarkSchedule.pausing(() -> idle, Duration.ofSeconds(10))))
                .containsOnly(true);
    }

    private static List<Boolean> next(int intervals, WatermarkSchedule schedule) {
        return Stream.generate(schedule::due).limit(intervals).toList();
    }
}
