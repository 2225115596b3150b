package dev.forewarn.cli.offline;

import dev.forewarn.cli.bundle.ContractOptions;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.read.Problem;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.events.Wording;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "lint",
        description = "Check that contract files can be read, and list their problems.",
        footer = {
            "",
            "Reads ODCS, the Data Contract Specification, data-contracts/v1, dbt, Soda,",
            "AsyncAPI, OpenAPI, Avro, JSON Schema and Protobuf. Exits with 1 if a file",
            "has an error.",
            "",
            "Example:",
            "  forewarn lint contracts/*.yaml"
        })
public final class LintCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A contract or schema; - for standard input.")
    List<Path> files;

    @Option(names = "--strict", description = "Fail on warnings too.")
    boolean strict;

    @Mixin
    ContractOptions options;

    @Mixin
    Output output;

    @Override
    public Integer call() {
        Map<Path, Reading> readings = new LinkedHashMap<>();
        files.forEach(file -> readings.computeIfAbsent(file, options::read));
        output.result(() -> json(readings.values()), () -> readings.forEach(this::print));
        return ExitStatus.of(readings.values().stream()
                .allMatch(reading -> strict ? reading.problems().isEmpty() : reading.valid()));
    }

    private void print(Path file, Reading reading) {
        long errors = 0;
        for (Problem problem : reading.problems()) {
            boolean error = problem.severity() == Problem.Severity.ERROR;
            errors += error ? 1 : 0;
            output.line(
                    problem.file() + ":" + problem.line() + ":" + problem.column() + ": ",
                    error ? Output.Tone.BAD : Output.Tone.DOUBTFUL,
                    error ? "error" : "warning",
                    ": " + problem.message());
        }
        long warnings = reading.problems().size() - errors;
        String remark = warnings == 0 ? "" : ", " + Wording.count(warnings, "warning");
        if (reading.valid()) {
            output.line(file + " is ", Output.Tone.GOOD, "valid", ": " + summary(reading.contracts()) + remark + ".");
        } else {
            output.line(
                    file + " is ", Output.Tone.BAD, "not valid", ": " + Wording.count(errors, "error") + remark + ".");
        }
    }

    private static String summary(List<DataContract> contracts) {
        String fields = Wording.count(
                contracts.stream()
                        .mapToLong(contract -> contract.fields().size())
                        .sum(),
                "field");
        if (contracts.size() != 1) {
            return Wording.count(contracts.size(), "contract") + ", " + fields;
        }
        DataContract contract = contracts.get(0);
        String name = Stream.of(contract.id(), contract.version())
                .filter(Objects::nonNull)
                .map(part -> part + " ")
                .collect(Collectors.joining());
        String format = name.isEmpty() ? contract.format() : name + "(" + contract.format() + ")";
        return format + ", " + Wording.count(contract.models().size(), "model") + ", " + fields;
    }

    private static JsonNode json(Collection<Reading> readings) {
        ObjectNode json = Output.object().put("valid", readings.stream().allMatch(Reading::valid));
        ArrayNode problems = json.putArray("problems");
        ArrayNode contracts = json.putArray("contracts");
        for (Reading reading : readings) {
            reading.problems()
                    .forEach(problem -> problems.addObject()
                            .put("severity", problem.severity().name())
                            .put("file", problem.file())
                            .put("line", problem.line())
                            .put("column", problem.column())
                            .put("message", problem.message()));
            reading.contracts().forEach(contract -> contracts.add(json(contract)));
        }
        return json;
    }

    private static JsonNode json(DataContract contract) {
        ObjectNode json = Output.object()
                .put("id", contract.id())
                .put("version", Objects.toString(contract.version(), null))
                .put("owner", contract.owner())
                .put("format", contract.format());
        ArrayNode models = json.putArray("models");
        for (Model model : contract.models()) {
            ArrayNode fields = models.addObject().put("name", model.name()).putArray("fields");
            model.fields()
                    .forEach(field -> fields.addObject()
                            .put("path", field.path().withoutModel())
                            .put("type", field.type()));
        }
        return json;
    }
}
