package dev.forewarn.platform.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MarkScheduleTest {
    private static final Duration MOST_LAG = Duration.ofMinutes(1);

    private Duration idle = Duration.ofHours(1);

    @Test
    void anIdleServiceSendsEveryThirdMarkAndAllAgainOnceItHasWork() {
        MarkSchedule schedule = new MarkSchedule(() -> idle, MOST_LAG);
        assertThat(next(4, schedule)).containsExactly(true, false, false, true);

        idle = Duration.ofSeconds(14);
        assertThat(next(3, schedule)).containsOnly(true);
    }

    @Test
    void noMarkIsLeftOutWhereTheGatesShutAfterAShortSilence() {
        assertThat(next(3, new MarkSchedule(() -> idle, Duration.ofSeconds(10))))
                .containsOnly(true);
    }

    private static List<Boolean> next(int intervals, MarkSchedule schedule) {
        return Stream.generate(schedule::due).limit(intervals).toList();
    }
}
