package dev.forewarn.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BombTest {

    @Test
    void eachEndsWithAnAnswerInASmallHeap(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("answers.txt");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        Bomb.isFullSize() ? "-Xmx256m" : "-Xmx32m",
                        "-Dforewarn.fullSize=" + Bomb.isFullSize(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Bomb.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        boolean ended = process.waitFor(3, TimeUnit.MINUTES);
        process.destroyForcibly();
        List<String> answers = Files.readAllLines(output, StandardCharsets.ISO_8859_1);

        assertThat(ended && process.exitValue() == 0).as("%s", answers).isTrue();
        for (Bomb bomb : Bomb.values()) {
            assertThat(answers)
                    .filteredOn(line -> line.startsWith(bomb + " "))
                    .singleElement()
                    .asString()
                    .contains(bomb.expected());
        }
    }
}
