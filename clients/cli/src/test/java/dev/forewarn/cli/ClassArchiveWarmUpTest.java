package dev.forewarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveWarmUpTest {

    @Test
    void everySampleIsReadAndReachesAVerdict(@TempDir Path folder) throws IOException {
        assertThat(ClassArchiveWarmUp.play(folder))
                .containsOnly(0, 1)
                .filteredOn(status -> status == 1)
                .hasSize(10);
    }
}
