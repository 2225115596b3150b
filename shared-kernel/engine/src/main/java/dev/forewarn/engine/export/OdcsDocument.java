package dev.forewarn.engine.export;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.document.YamlWriter;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.DeclaredServiceLevel;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.Version;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Limits;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.model.Decimals;
import dev.forewarn.model.Periods;
import dev.forewarn.model.ServiceLevelTarget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a contract as ODCS 3.1. */
final class OdcsDocument {
    private static final Limits UNLIMITED = new Limits(500, Integer.MAX_VALUE, Integer.MAX_VALUE);

    private final DataContract contract;
    private final Omissions omissions = new Omissions();

    OdcsDocument(DataContract contract) {
        this.contract = contract;
    }

    /** Reads its own output back, and lists the locations explicitly if those that ODCS derives differ from the source's. */
    ExportResult write() {
        String text = YamlWriter.write(document(contract));
        List<DataContract> readBack = new ContractReader(UNLIMITED)
                .read(Bundle.of("export.yaml", text), Supplied.NOTHING)
                .contracts();
        if (!readBack.isEmpty()) {
            text = YamlWriter.write(document(readBack.get(0)));
        }
        if (contract.wire() != null) {
            omissions.add("The " + contract.wire().format()
                    + " schema is not carried, so wire compatibility is not checked on the export");
        }
        return new ExportResult(text, omissions.list());
    }

    private MappingBuilder document(DataContract derived) {
        OdcsElement root = new OdcsElement(contract.notes());
        if (contract.id() == null || contract.version() == null) {
            omissions.add("ODCS requires an id and a version, so the one that the source lacks is made up");
        }
        root.standard
                .with("apiVersion", "v3.1.0")
                .with("kind", "DataContract")
                .with("id", requireNonNullElse(contract.id(), "unnamed"))
                .with("name", contract.title())
                .with(
                        "version",
                        requireNonNullElse(contract.version(), new Version(1, 0, 0))
                                .toString())
                .with("status", requireNonNullElse(root.take("status", OdcsNoteShapes.TEXT), "active"));
        root.promote("domain dataProduct tenant", OdcsNoteShapes.TEXT);
        root.promote("tags", OdcsNoteShapes.TEXTS);
        root.standard.with(
                "description",
                new MappingBuilder()
                        .with("purpose", contract.description())
                        .with("usage", root.take("description.usage", OdcsNoteShapes.TEXT))
                        .with("limitations", root.take("description.limitations", OdcsNoteShapes.TEXT)));
        people(root);
        servers(root);
        root.standard.with("schema", models(derived));
        if (!derived.locations().equals(contract.locations())) {
            root.own.always("locations", contract.models().isEmpty() ? contract.locations() : List.of());
        }
        root.own.with("quality", OdcsRules.write(contract.rules()));
        if (!contract.rules().isEmpty()) {
            omissions.add("Quality rules on the contract as a whole are kept in the custom property 'forewarn'");
        }
        serviceLevels(root);
        root.promote("authoritativeDefinitions", OdcsNoteShapes.LINKS);
        root.custom.withAll(TermValues.of(contract.terms()));
        return root.finish();
    }

    private List<MappingBuilder> models(DataContract derived) {
        Map<String, Set<String>> locations = new HashMap<>();
        derived.models().forEach(model -> locations.put(model.name(), model.locations()));
        List<MappingBuilder> models = new ArrayList<>();
        for (Model model : contract.models()) {
            models.add(new OdcsProperties(omissions)
                    .model(model, !model.locations().equals(locations.get(model.name()))));
        }
        return models;
    }

    private void people(OdcsElement root) {
        DocumentNode listed = root.take("team", OdcsNoteShapes.MEMBERS);
        if (listed == null) {
            root.standard.with(
                    "team",
                    new MappingBuilder()
                            .with("name", contract.owner())
                            .with("description", root.take("team.description", OdcsNoteShapes.TEXT))
                            .with("members", root.take("team.members", OdcsNoteShapes.MEMBERS)));
        } else {
            root.standard.with("team", listed);
            root.custom.with("owner", contract.owner());
        }
        root.promote(
                "support",
                OdcsNoteShapes.listOf(OdcsNoteShapes.texts("channel", "url description tool scope invitationUrl")));
        root.promote(
                "roles",
                OdcsNoteShapes.listOf(
                        OdcsNoteShapes.texts("role", "description access firstLevelApprovers secondLevelApprovers")));
        root.custom
                .with("contact", contract.contact())
                .with(
                        "consumers",
                        contract.consumers().stream()
                                .map(consumer -> new MappingBuilder()
                                        .with("team", consumer.team())
                                        .with("use", consumer.use()))
                                .toList());
    }

    private void servers(OdcsElement root) {
        if (root.take("servers", OdcsNoteShapes.listOf(DocumentNode.Mapping.class::isInstance))
                instanceof DocumentNode.Sequence servers) {
            List<MappingBuilder> standard = OdcsServers.standard(servers);
            root.standard.with("servers", standard);
            if (!JsonWriter.canonical(standard).equals(JsonWriter.canonical(servers))) {
                root.own.with("servers", servers);
                omissions.add("Server settings that ODCS does not allow are kept in the custom property 'forewarn'");
            }
        }
    }

    private void serviceLevels(OdcsElement root) {
        List<MappingBuilder> standard = new ArrayList<>();
        List<MappingBuilder> complete = new ArrayList<>();
        for (DeclaredServiceLevel level : contract.serviceLevels()) {
            MappingBuilder tree = serviceLevel(level);
            complete.add(new MappingBuilder().withAll(tree).withAll(MappingBuilder.ofJson(level.notes())));
            OdcsElement element = new OdcsElement(level.notes());
            element.promote("driver description scheduler schedule", OdcsNoteShapes.TEXT);
            element.promote("valueExt", DocumentNode.Scalar.class::isInstance);
            element.promote("id", OdcsNoteShapes.ID);
            standard.add(tree.withAll(element.standard));
        }
        if (contract.proposedSunset() != null) {
            DocumentNode endOfSupport = root.take("endOfSupport", OdcsNoteShapes.TEXT);
            for (List<MappingBuilder> levels : List.of(standard, complete)) {
                if (endOfSupport != null) {
                    levels.add(new MappingBuilder()
                            .with("property", "endOfSupport")
                            .with("value", endOfSupport));
                }
                levels.add(new MappingBuilder()
                        .with("property", "endOfLife")
                        .with("value", contract.proposedSunset().toString()));
            }
        }
        root.standard.with("slaProperties", standard);
        if (!JsonWriter.canonical(standard).equals(JsonWriter.canonical(complete))) {
            root.own.with("slaProperties", complete);
        }
    }

    private static MappingBuilder serviceLevel(DeclaredServiceLevel level) {
        MappingBuilder tree = new MappingBuilder()
                .with("property", level.name().equals(ServiceLevelTarget.FRESHNESS) ? "latency" : level.name());
        Duration period = Periods.parse(level.value());
        String[] parts =
                (period == null ? level.value().replaceFirst("%$", " percent") : Periods.words(period)).split(" ");
        if (parts.length == 2 && Decimals.parse(parts[0]) != null && (period != null || parts[1].equals("percent"))) {
            tree.with("value", MappingBuilder.scalar(parts[0])).with("unit", parts[1]);
        } else {
            tree.with("value", MappingBuilder.scalar(level.value()));
        }
        return tree.with("element", level.element());
    }
}
