package dev.forewarn.cli.drift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.cli.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the command, and gives what it finds in a short form. */
final class Drifts {

    private Drifts() {}

    static Run drift(Path contract, Object source, String... more) {
        return Run.of(
                Stream.concat(Stream.of("drift", contract, "--against", source, "--output", "json"), Stream.of(more))
                        .toArray());
    }

    static List<String> findings(Run run) {
        assertThat(run.status()).as(run.out() + run.err()).isLessThan(2);
        return run.json()
                .path("models")
                .valueStream()
                .flatMap(model -> model.path("findings").valueStream())
                .map(finding -> Stream.of("severity", "rule", "path", "found")
                        .map(key -> finding.path(key).asString(""))
                        .collect(Collectors.joining(" "))
                        .strip())
                .toList();
    }

    static Path orders(Path folder, String... properties) {
        return Run.file(folder, "orders.yaml", """
                apiVersion: v3.1.0
                kind: DataContract
                id: orders
                version: 1.0.0
                servers: [{server: production, type: postgresql, database: shop, schema: sales}]
                schema:
                  - name: orders
                    properties: [%s]
                """.formatted(String.join(", ", properties)));
    }
}
