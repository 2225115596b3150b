package dev.forewarn.cli.offline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.SchemaRegistry;
import dev.forewarn.client.Subjects;
import dev.forewarn.engine.export.ExportResult;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.engine.subject.SentSchema;
import dev.forewarn.engine.subject.SubjectContracts;
import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.SchemaFormat;
import dev.forewarn.events.id.ContractId;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Drafts a contract from a subject's latest schema, with the subject's owner and level. */
final class SubjectDraft {
    private SubjectDraft() {}

    static void write(Forewarn api, String subject, Supplied supplied, OutputFile destination, Output output) {
        SchemaRegistry registry = api.subjects().registry();
        SchemaRegistry.Schema latest = registry.latest(subject);
        Subjects.Subject known = api.subjects().get(subject);
        if (!known.contracts().isEmpty()) {
            output.remark("note: the subject is bound to %s already.".formatted(String.join(", ", known.contracts())));
        }
        SentSchema schema = parse(latest, registry.referencedBy(latest));
        Path file = destination.file;
        if (file == null && !schema.references().isEmpty()) {
            throw CommandFailure.wrongInput(
                    "The schema refers to others, which need files of their own. Name the contract's file with --out.");
        }
        String id = requireNonNullElse(
                supplied.id(),
                ContractId.named(subject.replaceFirst("(?<=.)-value$", "")).value());
        String level = registry.config(subject)
                .or(() -> registry.config(null))
                .map(SchemaRegistry.Config::compatibility)
                .orElseThrow();
        SubjectContracts.Heading heading = new SubjectContracts.Heading(
                subject,
                id,
                requireNonNullElse(supplied.version(), "1.0.0"),
                Optional.ofNullable(supplied.owner()).orElseGet(() -> requireNonNullElse(known.owner(), "name-me")),
                level);
        String name = file == null ? "contract.yaml" : String.valueOf(file.getFileName());
        Bundle bundle = SubjectContracts.draft(name, file == null ? null : id.replace(':', '-'), heading, schema);
        Map<String, String> schemaFiles = new TreeMap<>(bundle.files());
        String text = requireNonNull(schemaFiles.remove(bundle.main()));
        destination.deliver(new ExportResult(text, List.of()), schemaFiles, output);
        if (file != null && !output.forPrograms()) {
            output.line("Its gate holds on the subject once you run: forewarn publish "
                    + ResponsePrinter.argument(file.toString()));
        }
    }

    private static SentSchema parse(SchemaRegistry.Schema schema, Map<String, String> references) {
        try {
            return SentSchema.parse(SchemaFormat.valueOf(schema.schemaType()), schema.schema(), references);
        } catch (InvalidSchemaException e) {
            throw CommandFailure.wrongInput("The subject's latest schema cannot be read: " + e.getMessage());
        }
    }
}
