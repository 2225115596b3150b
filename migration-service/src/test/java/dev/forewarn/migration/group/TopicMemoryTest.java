package dev.forewarn.migration.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TopicMemoryTest {
    private static final Instant NOW = Instant.parse("2031-01-08T09:00:00Z");
    private static final Duration RETENTION = Duration.ofDays(7);

    private final TopicMemory known =
            look(TopicMemory.BLANK, Map.of(0, 10L, 1, 20L)).told();

    @Test
    void aMoveCountsTheMessagesOfAllPartitions() {
        assertThat(look(known, Map.of(0, 13L, 1, 24L)).untold()).containsExactly(new TopicMemory.Move("g", 7, NOW));
    }

    @Test
    void standingStillChangesNothingThatIsStored() {
        assertThat(look(known, Map.of(0, 10L, 1, 20L))).isSameAs(known);
    }

    @Test
    void anOffsetThatExpiresIsNoReadAndOneThatComesBackIsOne() {
        TopicMemory expired = look(known, Map.of(0, 10L));

        assertThat(expired.untold()).isEmpty();
        assertThat(look(expired, Map.of(0, 10L, 1, 5000L)).untold()).containsExactly(new TopicMemory.Move("g", 1, NOW));
    }

    @Test
    void aMoveThatWasNotToldBeforeACrashKeepsItsTime() {
        TopicMemory crashed = look(known, Map.of(0, 11L, 1, 20L));

        assertThat(crashed.after(Map.of(), NOW.plusSeconds(600), RETENTION).untold())
                .containsExactly(new TopicMemory.Move("g", 1, NOW));
    }

    private static TopicMemory look(TopicMemory memory, Map<Integer, Long> offsets) {
        return memory.after(Map.of("g", new Position(offsets, 0)), NOW, RETENTION);
    }
}
