package dev.forewarn.platform.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SweeperTest {
    private final List<Long> sweptAt = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private Instant due = Instant.MAX;
    private long version = 1;

    private final Sweep sweep = new Sweep() {
        @Override
        public void sweep() {
            sweptAt.add(now.getEpochSecond());
        }

        @Override
        public boolean mayHaveWorkBy(Instant time) {
            return !due.isAfter(time);
        }
    };
    private final InstantSource time = () -> now;
    private final Sweeper sweeper =
            new Sweeper(List.of(sweep), Duration.ofSeconds(2), time.withZone(ZoneOffset.UTC), () -> version);

    @Test
    void anIdleServiceSweepsOnceAMinuteUntilWorkIsNear() {
        due = Instant.ofEpochSecond(130);
        roundsAt(0, 2, 4, 60, 62, 64, 122, 124, 130);

        assertThat(sweptAt).containsExactly(0L, 2L, 62L, 122L, 124L, 130L);
    }

    @Test
    void aWriteBringsTheSweepsBackAtOnce() {
        roundsAt(0, 2, 4);
        version++;
        roundsAt(6);

        assertThat(sweptAt).containsExactly(0L, 2L, 6L);
    }

    private void roundsAt(long... seconds) {
        for (long second : seconds) {
            now = Instant.ofEpochSecond(second);
            sweeper.run();
        }
    }
}
