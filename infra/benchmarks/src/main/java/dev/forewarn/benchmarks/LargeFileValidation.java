package dev.forewarn.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Pipes ten million rows through {@code ./forewarn validate} in a heap of 256 MB, with a unique key among the rules. */
final class LargeFileValidation {
    private static final long ROWS = 10_000_000;
    private static final Path FOLDER = Path.of("infra/benchmarks/target/rows");

    private LargeFileValidation() {}

    static List<Ratio> measure() throws IOException, InterruptedException {
        Files.writeString(Files.createDirectories(FOLDER).resolve("reading.json"), MeterReadings.SCHEMA);
        String unique = "  - {field: %s, rule: unique}\n";
        String oneKey = MeterReadings.CONTRACT + unique.replace("%s", "reading_id");
        double tenth = millis(oneKey, ROWS / 10, 0);
        double all = millis(oneKey, ROWS, 0);
        millis(oneKey + unique.replace("%s", "meter"), ROWS, 2);
        return List.of(new Ratio("Ten million rows against one million", all, tenth, 10));
    }

    /** @param notRun how many checks must say that they lack memory */
    private static double millis(String contract, long rows, int notRun) throws IOException, InterruptedException {
        Path result = FOLDER.resolve("result.json");
        ProcessBuilder command = new ProcessBuilder(
                        "./forewarn",
                        "validate",
                        Files.writeString(FOLDER.resolve("c.yaml"), contract).toString(),
                        "-",
                        "--output",
                        "json",
                        "--now",
                        MeterReadings.NOW.toString())
                .redirectOutput(result.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("FOREWARN_JAVA_OPTS", "-Xmx256m");
        long start = System.nanoTime();
        Process process = command.start();
        try (Writer data = new BufferedWriter(new OutputStreamWriter(process.getOutputStream(), UTF_8), 1 << 16)) {
            for (long row = 0; row < rows; row++) {
                data.write(MeterReadings.json(row) + "\n");
            }
        }
        process.waitFor();
        double millis = (System.nanoTime() - start) / 1e6;
        JsonNode json = JsonMapper.shared().readTree(result);
        if (json.path("rows").asLong() != rows
                || json.path("rejected").asLong() != rows / MeterReadings.BAD_EVERY
                || json.path("checks")
                                .valueStream()
                                .filter(check -> check.path("status").asString().equals("NOT_RUN"))
                                .count()
                        != notRun) {
            throw new IllegalStateException("The result is wrong: see " + result);
        }
        return millis;
    }
}
