package dev.forewarn.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BombTest {

    @ParameterizedTest
    @MethodSource("heaps")
    void eachEndsWithAnAnswerInASmallHeap(String heap, @TempDir Path folder) throws Exception {
        List<Bomb> bombs = Stream.of(Bomb.values())
                .filter(bomb -> bomb.heap().equals(heap))
                .toList();
        Path output = folder.resolve("answers.txt");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-Dforewarn.fullSize=" + Bomb.isFullSize(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Bomb.class.getName()));
        bombs.forEach(bomb -> command.add(bomb.name()));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        boolean ended = process.waitFor(3, TimeUnit.MINUTES);
        process.destroyForcibly();
        List<String> answers = Files.readAllLines(output, StandardCharsets.ISO_8859_1);

        assertThat(ended && process.exitValue() == 0).as("%s", answers).isTrue();
        for (Bomb bomb : bombs) {
            assertThat(answers)
                    .filteredOn(line -> line.startsWith(bomb + " "))
                    .singleElement()
                    .asString()
                    .contains(bomb.expected());
        }
    }

    static Stream<String> heaps() {
        return Stream.of(Bomb.values()).map(Bomb::heap).distinct();
    }
}
