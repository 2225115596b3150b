package dev.forewarn.cli.imports.file;

import dev.forewarn.cli.report.ContractResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The answers of {@code aws glue get-schema} and {@code get-schema-version}, gathered from any number of files. */
final class GlueExport {

    private static final Pattern ARN = Pattern.compile("arn:[^/]*:schema/([^/]+)/(.+)");

    /** A schema with its versions, by their numbers. */
    static final class Schema {
        final String arn;
        final String registry;
        final String name;
        final Path file;
        final TreeMap<Long, Version> versions = new TreeMap<>();

        /** The answer of {@code get-schema}, if that was exported. */
        JsonNode settings = MissingNode.getInstance();

        private Schema(Matcher arn, Path file) {
            this.arn = arn.group();
            this.registry = arn.group(1);
            this.name = arn.group(2);
            this.file = file;
        }
    }

    record Version(Path file, long number, String format, String definition) {}

    private final Map<String, Schema> schemas = new TreeMap<>();

    /** A file holds one answer, several in a row, or a list of them. Returns what is wrong with it, if anything. */
    Optional<ContractResult> add(Path file, String text) {
        try (MappingIterator<JsonNode> answers =
                JsonMapper.shared().readerFor(JsonNode.class).readValues(text)) {
            List<String> faults = new ArrayList<>();
            answers.forEachRemaining(answer -> add(file, answer).ifPresent(faults::add));
            return faults.stream().findFirst().map(fault -> ContractResult.invalid(file, fault));
        } catch (JacksonException e) {
            return Optional.of(
                    ContractResult.invalid(file, "is not JSON as Glue writes it: " + e.getOriginalMessage() + "."));
        }
    }

    Collection<Schema> schemas() {
        return schemas.values();
    }

    /** A version that failed Glue's check, or is being deleted, was never or is no longer in use. */
    private Optional<String> add(Path file, JsonNode answer) {
        Matcher arn = ARN.matcher(answer.path("SchemaArn").asString(""));
        if (!arn.matches()) {
            return Optional.of("has an answer with no SchemaArn. Export with get-schema and get-schema-version.");
        }
        Schema schema = schemas.computeIfAbsent(arn.group(), key -> new Schema(arn, file));
        if (!answer.has("SchemaDefinition")) {
            schema.settings = answer.has("Compatibility") ? answer : schema.settings;
        } else if (!answer.path("VersionNumber").isIntegralNumber()
                || !answer.path("SchemaDefinition").isString()) {
            return Optional.of("has a version of " + schema.name
                    + " that lacks its VersionNumber, or its SchemaDefinition as text.");
        } else if (answer.path("Status").asString("AVAILABLE").equals("AVAILABLE")) {
            Version version = new Version(
                    file,
                    answer.path("VersionNumber").asLong(),
                    answer.path("DataFormat").asString(""),
                    answer.path("SchemaDefinition").asString());
            Version other = schema.versions.putIfAbsent(version.number(), version);
            if (other != null && !other.definition().equals(version.definition())) {
                return Optional.of("has version %d of %s, and %s has it with other content."
                        .formatted(version.number(), schema.name, other.file()));
            }
        }
        return Optional.empty();
    }
}
