package dev.forewarn.cli.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.cli.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The example of the manual, and a short form of what validating finds. */
final class Parcels {
    static final Path FOLDER = Path.of(System.getProperty("forewarn.root"), "examples", "quality");
    static final Path CONTRACT = FOLDER.resolve("parcels.yaml");

    private Parcels() {}

    static Run validate(Object contract, Object data, Object... more) {
        return Run.of(Stream.concat(Stream.of("validate", contract, data, "--output", "json"), Stream.of(more))
                .toArray());
    }

    /** Each failed rule with the values that it found. */
    static List<String> failures(Run run) {
        return failures(run, "found");
    }

    static List<String> failures(Run run, String ofSample) {
        assertThat(run.status()).as(run.out() + run.err()).isLessThan(2);
        return run.json()
                .path("checks")
                .valueStream()
                .filter(check -> check.path("status").asString().equals("FAILED"))
                .map(check -> check.path("rule").asString() + " "
                        + check.path("samples")
                                .valueStream()
                                .map(sample -> sample.path(ofSample).asString(""))
                                .toList())
                .toList();
    }
}
