package dev.forewarn.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code -Dhistories=N} plays N histories, from the one that {@code -Dseed} names. */
class SimulationTest {
    private static final long FIRST = Long.getLong("seed", 1);
    private static final int HISTORIES = Integer.getInteger("histories", 5);
    private static final int MOST_FAILURES = 5;

    @Test
    void eachHistoryKeepsEveryPromise() throws IOException {
        List<AssertionError> failures = new ArrayList<>();
        EventCoverage census = new EventCoverage();
        for (long seed = FIRST; seed < FIRST + HISTORIES && failures.size() < MOST_FAILURES; seed++) {
            SeededHistory history = SeededHistory.of(seed);
            census.count(history);
            if (history.failure() != null) {
                failures.add(report(history));
            }
        }
        System.out.println(census);
        assertThat(failures).isEmpty();
    }

    @Test
    void aSeedAlwaysGivesTheSameHistory() {
        assertThat(SeededHistory.of(FIRST).text())
                .contains("VersionPublished")
                .isEqualTo(SeededHistory.of(FIRST).text());
    }

    private static AssertionError report(SeededHistory history) throws IOException {
        Path file = Files.createDirectories(Path.of("target")).resolve("seed-" + history.seed() + ".txt");
        Files.writeString(file, history.text() + history.failure() + "\n");
        return new AssertionError(
                "Seed %d failed: %s%nIts steps and events are in %s. Play it again with -Dseed=%d -Dhistories=1."
                        .formatted(history.seed(), history.failure(), file.toAbsolutePath(), history.seed()),
                history.failure());
    }
}
