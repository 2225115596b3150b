package dev.forewarn.cli.offline;

import dev.forewarn.cli.bundle.ContractOptions;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.engine.export.Export;
import dev.forewarn.engine.export.Exports;
import dev.forewarn.engine.model.DataContract;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write a contract as ODCS or JSON Schema.",
        footer = {
            "",
            "What the format has no words for is noted on standard error.",
            "",
            "Example:",
            "  forewarn export shipment.yaml --to odcs --out shipment.odcs.yaml"
        })
public final class ExportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A contract or schema; - for standard input.")
    Path file;

    @Option(names = "--to", required = true, paramLabel = "FORMAT", description = "odcs or json-schema.")
    String format = "";

    @Mixin
    Destination destination;

    @Mixin
    ContractOptions options;

    @Mixin
    Output output;

    @Override
    public Integer call() {
        Function<DataContract, Export> writer = switch (format.toLowerCase(Locale.ROOT)) {
            case "odcs" -> Exports::odcs;
            case "json-schema", "jsonschema" -> Exports::jsonSchema;
            default -> throw CommandFailure.wrongInput("--to takes odcs or json-schema, and not '" + format + "'.");
        };
        destination.deliver(writer.apply(options.contract(file, output)), output);
        return ExitStatus.YES;
    }
}
