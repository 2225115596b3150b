package dev.forewarn.cli.imports.file;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.cli.proposal.ContractImporter;
import dev.forewarn.cli.report.ContractResult;
import dev.forewarn.cli.report.ResultCollector;
import dev.forewarn.cli.report.ResultDetail;
import dev.forewarn.cli.report.ResultStatus;
import dev.forewarn.client.ContractFiles;
import dev.forewarn.client.Contracts;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.InvalidNameException;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes a contract of a Glue schema, and publishes its versions in order. Each is labelled with its Glue version, so a
 * later run continues from there.
 */
final class GlueImport {

    private static final String MAIN = "contract.json";

    private final Contracts contracts;
    private final ContractImporter importer;
    private final ResultCollector collector;
    private final boolean qualify;

    GlueImport(ServerSession session, ContractImporter importer, ResultCollector collector, boolean qualify) {
        this.contracts = session.api().contracts();
        this.importer = importer;
        this.collector = collector;
        this.qualify = qualify;
    }

    void run(GlueExport.Schema schema) {
        String id;
        try {
            id = ContractId.named(qualify ? schema.registry + "." + schema.name : schema.name)
                    .value();
        } catch (InvalidNameException e) {
            collector.add(
                    ContractResult.invalid(schema.file, "has a schema that cannot be imported: " + e.getMessage()));
            return;
        }
        if (schema.versions.isEmpty()) {
            collector.add(ContractResult.invalid(
                    schema.file,
                    "names " + schema.name
                            + ", of which there is no available version. Add what get-schema-version gives."));
            return;
        }
        boolean earlierIsUnpublished = false;
        for (GlueExport.Version version : schema.versions.values()) {
            ContractImporter.Version next =
                    new ContractImporter.Version(version.file(), id, contract(id, schema, version), null, "IN_PLACE");
            boolean follows = earlierIsUnpublished;
            ResultStatus verdict = collector
                    .take(next.heading(), () -> take(schema, version.number(), next, follows))
                    .verdict();
            earlierIsUnpublished |= verdict == ResultStatus.NEW || verdict == ResultStatus.PUBLISHABLE;
            if (verdict == ResultStatus.OPEN || !(verdict.passes() || verdict == ResultStatus.INVALID)) {
                return;
            }
        }
    }

    /** @param follows whether it comes after a version that a dry run has not published, so that the server cannot judge it */
    private ContractResult take(GlueExport.Schema schema, long number, ContractImporter.Version next, boolean follows) {
        if (follows) {
            return importer.following(next, "would then get version " + number + " of Glue.");
        }
        if (importer.registered(next.id()).isPresent()) {
            JsonNode origin = originOf(next.id());
            if (!origin.path("glue_schema").asString("").equals(schema.arn)) {
                return ContractResult.of(
                                next.heading(),
                                ResultStatus.REFUSED,
                                "is registered, and its latest version is not from " + schema.arn + ".",
                                ResultDetail.NONE)
                        .advising("If two registries have a schema of this name, import with --qualify.");
            }
            if (number < origin.path("glue_version").asLong(0)) {
                return ContractResult.of(
                        next.heading(),
                        ResultStatus.UNCHANGED,
                        "is past version " + number + " of Glue.",
                        ResultDetail.NONE);
            }
        }
        ContractResult result = importer.take(next);
        String level = schema.settings.path("Compatibility").asString("");
        if (result.verdict() == ResultStatus.UNCHANGED || number != schema.versions.lastKey()) {
            return result;
        }
        return switch (level) {
            case "" -> result.warning("What get-schema gives is missing, so it has the default compatibility level.");
            case "DISABLED" ->
                result.warning("Glue allows it no further version. Here it has the strictest level, FULL_TRANSITIVE.");
            default -> result;
        };
    }

    private JsonNode originOf(String id) {
        ContractFiles latest = contracts.source(id, "latest");
        try {
            return JsonMapper.shared()
                    .readTree(requireNonNull(latest.files().get(latest.main())))
                    .at("/metadata/labels");
        } catch (JacksonException writtenByHand) {
            return MissingNode.getInstance();
        }
    }

    private static ContractFiles contract(String id, GlueExport.Schema schema, GlueExport.Version version) {
        String format =
                version.format().isEmpty() ? schema.settings.path("DataFormat").asString("") : version.format();
        String path = "schema."
                + switch (format) {
                    case "AVRO" -> "avsc";
                    case "PROTOBUF" -> "proto";
                    default -> "json";
                };
        ObjectNode contract =
                Output.object().put("apiVersion", "data-contracts/v1").put("kind", "DataContract");
        ObjectNode metadata = contract.putObject("metadata").put("name", id);
        schema.settings
                .optional("Description")
                .filter(JsonNode::isString)
                .ifPresent(description -> metadata.set("description", description));
        metadata.putObject("labels").put("glue_schema", schema.arn).put("glue_version", version.number());
        contract.putObject("schema").put("format", format).put("path", path);
        String level = schema.settings.path("Compatibility").asString("");
        if (!level.isEmpty()) {
            contract.putObject("sla")
                    .put(
                            "compatibility",
                            level.equals("DISABLED") ? "FULL_TRANSITIVE" : level.replace("_ALL", "_TRANSITIVE"));
        }
        return new ContractFiles(MAIN, Map.of(MAIN, contract.toPrettyString(), path, version.definition()));
    }
}
