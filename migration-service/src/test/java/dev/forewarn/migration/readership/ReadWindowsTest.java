package dev.forewarn.migration.readership;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadWindowsTest {
    private static final Instant NOW = Instant.parse("2031-03-09T12:00:00Z");

    @ParameterizedTest
    @CsvSource({"0, 35", "7, 35", "30, 45", "90, 135", "365, 400"})
    void r11_theWindowIsOneAndAHalfTimesTheLongestGapWithin35And400Days(int gap, int window) {
        ReadWindows windows = windows(new ReadWindows.Gaps(Duration.ofDays(gap), Map.of()));
        Instant edge = NOW.minus(Duration.ofDays(window));

        assertThat(windows.counts("total", edge)).isFalse();
        assertThat(windows.counts("total", edge.plusMillis(1))).isTrue();
    }

    @Test
    void r11_theNextChangeIsTheNextLapseOfAFieldAndThenTheEndOfDormancy() {
        ReadWindows windows = windows(new ReadWindows.Gaps(Duration.ZERO, Map.of("total", Duration.ofDays(90))));
        Instant read = NOW.minus(Duration.ofDays(40));

        assertThat(windows.nextChange(new LastReads(read, Instant.EPOCH, Map.of("total", read, "id", read), Map.of())))
                .contains(read.plus(Duration.ofDays(135)));
        assertThat(windows.nextChange(new LastReads(read, read, Map.of(), Map.of())))
                .contains(read.plus(Duration.ofDays(435)));
    }

    private static ReadWindows windows(ReadWindows.Gaps gaps) {
        return ReadWindows.of(NOW, Duration.ofDays(35), gaps);
    }
}
