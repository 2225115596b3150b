package dev.forewarn.cli.offline;

import dev.forewarn.cli.bundle.ContractOptions;
import dev.forewarn.cli.connection.ServerOptions;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.engine.export.ContractDrafter;
import dev.forewarn.engine.export.ExportResult;
import dev.forewarn.engine.model.DataContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = "Draft a contract from an Avro, JSON Schema or Protobuf file, or from a subject.",
        footer = {
            "",
            "Example:",
            "  forewarn init shipment.avsc --owner logistics --out shipment.yaml",
            "  forewarn init --subject shipments-value --out shipments.yaml"
        })
public final class InitCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SCHEMA", arity = "0..1", description = "The schema of the data; - for standard input.")
    @Nullable
    Path file;

    @Option(
            names = "--subject",
            paramLabel = "SUBJECT",
            description =
                    "In place of a file, a subject of the server's Schema Registry API. The contract names it, and so will guard it.")
    @Nullable
    String subject;

    @Mixin
    ServerOptions server;

    @Option(
            names = "--link",
            description =
                    "Name the schema's file in a data-contracts/v1 contract, so that wire compatibility is checked too. Without this, the fields are copied into an ODCS contract.")
    boolean link;

    @Mixin
    OutputFile destination;

    @Mixin
    ContractOptions options;

    @Mixin
    Output output;

    @Override
    public Integer call() {
        String named = subject;
        if (named != null && file == null) {
            return ServerOptions.ask(() -> {
                SubjectDraft.write(server.connect(), named, options.supplied(), destination, output);
                return ExitStatus.YES;
            });
        }
        if (file == null || named != null) {
            throw CommandFailure.wrongInput("Name either a schema's file, or a subject with --subject.");
        }
        DataContract schema = options.contract(file, output);
        destination.deliver(link ? linked(schema, file) : ContractDrafter.odcs(schema), output);
        return ExitStatus.YES;
    }

    private ExportResult linked(DataContract schema, Path file) {
        if (!Files.isRegularFile(file)
                || !Set.of("avro", "json-schema", "protobuf").contains(schema.format())) {
            throw CommandFailure.wrongInput(
                    "--link needs an Avro, JSON Schema or Protobuf file to name, and " + file + " is not one.");
        }
        Path path = destination.folder().relativize(file.toAbsolutePath().normalize());
        return ContractDrafter.naming(
                schema, path.toString().replace(path.getFileSystem().getSeparator(), "/"));
    }
}
