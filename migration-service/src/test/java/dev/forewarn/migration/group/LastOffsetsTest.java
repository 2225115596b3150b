package dev.forewarn.migration.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LastOffsetsTest {
    private static final Instant NOW = Instant.parse("2031-01-08T09:00:00Z");
    private static final Duration RETENTION = Duration.ofDays(7);

    private final LastOffsets known =
            look(LastOffsets.BLANK, Map.of(0, 10L, 1, 20L)).withoutReportedMoves();

    @Test
    void aMoveCountsTheMessagesOfAllPartitions() {
        assertThat(look(known, Map.of(0, 13L, 1, 24L)).untold()).containsExactly(new LastOffsets.Move("g", 7, NOW));
    }

    @Test
    void standingStillChangesNothingThatIsStored() {
        assertThat(look(known, Map.of(0, 10L, 1, 20L))).isSameAs(known);
    }

    @Test
    void anOffsetThatExpiresIsNoReadAndOneThatComesBackIsOne() {
        LastOffsets expired = look(known, Map.of(0, 10L));

        assertThat(expired.untold()).isEmpty();
        assertThat(look(expired, Map.of(0, 10L, 1, 5000L)).untold()).containsExactly(new LastOffsets.Move("g", 1, NOW));
    }

    @Test
    void aMoveThatWasNotToldBeforeACrashKeepsItsTime() {
        LastOffsets crashed = look(known, Map.of(0, 11L, 1, 20L));

        assertThat(crashed.after(Map.of(), NOW.plusSeconds(600), RETENTION).untold())
                .containsExactly(new LastOffsets.Move("g", 1, NOW));
    }

    private static LastOffsets look(LastOffsets memory, Map<Integer, Long> offsets) {
        return memory.after(Map.of("g", new GroupPosition(offsets, 0)), NOW, RETENTION);
    }
}
