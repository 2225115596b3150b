package dev.forewarn.engine.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.forewarn.engine.schema.WireCompatibility;
import dev.forewarn.engine.schema.WireSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The public pairs of schemas, against their labels and witnesses. */
class CorpusPairsTest {
    private static final Path ROOT = Path.of(System.getProperty("forewarn.root", "../.."));
    private static final Path PAIRS = ROOT.resolve("../shared/corpus/pairs");
    private static final List<Result> RESULTS = new ArrayList<>();

    private record Result(String file, JsonNode pair, String direction, WireOutcome outcome) {
        String name() {
            return pair.get("id").asString() + " " + direction;
        }

        boolean disagrees() {
            JsonNode label = pair.path(direction);
            return label.isBoolean()
                    && outcome.verdict() != (label.asBoolean() ? WireVerdict.COMPATIBLE : WireVerdict.INCOMPATIBLE);
        }

        String writer() {
            return pair.get(direction.equals("backward") ? "old" : "new").asString();
        }

        String reader() {
            return pair.get(direction.equals("backward") ? "new" : "old").asString();
        }

        boolean isRefused(SchemaFormat format) {
            return pair.get("format").asString().equals(format.name()) && outcome.verdict() == WireVerdict.INCOMPATIBLE;
        }
    }

    @BeforeEach
    void compareAllOnce() throws IOException {
        assumeTrue(Files.isDirectory(PAIRS), "The corpus is not at " + PAIRS);
        if (RESULTS.isEmpty()) {
            try (Stream<Path> files = Files.list(PAIRS)) {
                for (Path file : files.sorted().toList()) {
                    Files.readAllLines(file)
                            .forEach(line -> compare(file.getFileName().toString(), Libraries.JSON.readTree(line)));
                }
            }
        }
    }

    private static void compare(String file, JsonNode pair) {
        SchemaFormat format = SchemaFormat.valueOf(pair.get("format").asString());
        WireComparison comparison;
        try {
            comparison = WireCompatibility.compare(
                    WireSchema.parse(format, pair.get("old").asString()),
                    WireSchema.parse(format, pair.get("new").asString()),
                    JsonWriterPolicy.STRICT);
        } catch (InvalidSchemaException e) {
            comparison = new WireComparison(WireOutcome.unknown(e.getMessage()), WireOutcome.unknown(e.getMessage()));
        }
        RESULTS.add(new Result(file, pair, "backward", comparison.backward()));
        RESULTS.add(new Result(file, pair, "forward", comparison.forward()));
    }

    @Test
    void aPairWithAKnownWitnessIsIncompatible() {
        assertThat(RESULTS.stream()
                        .filter(result -> result.pair().path("witness").has(result.direction())))
                .isNotEmpty()
                .filteredOn(result -> result.outcome().verdict() != WireVerdict.INCOMPATIBLE)
                .extracting(result -> result.name() + " " + result.outcome())
                .isEmpty();
    }

    @Test
    void nearlyAllDirectionsAreDecided() {
        Map<String, Map<WireVerdict, Long>> counts = RESULTS.stream()
                .collect(Collectors.groupingBy(
                        Result::file,
                        TreeMap::new,
                        Collectors.groupingBy(
                                result -> result.outcome().verdict(), TreeMap::new, Collectors.counting())));
        counts.forEach((file, verdicts) -> System.out.println(file + " " + verdicts));
        List<String> undecided = RESULTS.stream()
                .filter(result -> result.outcome().verdict() == WireVerdict.UNKNOWN)
                .map(result -> result.name() + ": " + result.outcome().reason())
                .toList();
        undecided.forEach(System.out::println);

        assertThat(undecided).hasSizeLessThanOrEqualTo(RESULTS.size() * 3 / 100);
    }

    @Test
    void faultsReportedOnOtherRegistriesGiveTheRightResult() {
        assertThat(RESULTS.stream().filter(result -> result.file().startsWith("reported-faults")))
                .isNotEmpty()
                .filteredOn(Result::disagrees)
                .extracting(Result::name)
                .isEmpty();
    }

    @Test
    void theManualListsExactlyTheDisagreementsWithUpstreamLabels() throws IOException {
        List<String> listed = Pattern.compile("(?m)^\\| `([^`]+)` \\| (backward|forward) \\| `([A-Z]+)` \\| \\S")
                .matcher(Files.readString(ROOT.resolve("docs/compatibility.md")))
                .results()
                .map(row -> row.group(1) + " " + row.group(2) + " " + row.group(3))
                .toList();

        assertThat(RESULTS.stream()
                        .filter(Result::disagrees)
                        .map(result -> result.name() + " " + result.outcome().verdict()))
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    @Test
    void everyJsonWitnessHoldsUpInAStockValidator() {
        assertThat(RESULTS.stream().filter(result -> result.isRefused(SchemaFormat.JSON)))
                .isNotEmpty()
                .filteredOn(result -> !Libraries.validator(result.writer())
                        .and(Libraries.validator(result.reader()).negate())
                        .test(Libraries.JSON.readTree(result.outcome().witness().json())))
                .extracting(Result::name)
                .isEmpty();
    }

    @Test
    void avroVerdictsOnRealHistoriesAreThoseOfAvrosOwnCheck() {
        assertThat(RESULTS.stream().filter(result -> result.file().startsWith("unlabelled-venice")))
                .isNotEmpty()
                .filteredOn(result -> result.outcome().passes()
                        != SchemaCompatibility.checkReaderWriterCompatibility(
                                        SchemaParser.parseSingle(result.reader()),
                                        SchemaParser.parseSingle(result.writer()))
                                .getResult()
                                .getIncompatibilities()
                                .isEmpty())
                .extracting(result -> result.name() + " " + result.outcome().reason())
                .isEmpty();
    }
}
