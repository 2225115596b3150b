package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
import dev.forewarn.engine.document.Node.Entry;
import dev.forewarn.engine.document.Place;
import dev.forewarn.engine.model.Version;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the Open Data Contract Standard, 2.2 to 3.2. */
final class OdcsReader {
    private static final String KNOWN =
            "tenant tags status dataProduct domain support price roles authoritativeDefinitions "
                    + "context team slaDefaultElement";
    private static final String KNOWN_IN_2 = "datasetDomain userConsumptionMode productSlackChannel productFeedbackUrl "
            + "sourcePlatform sourceSystem datasetProject datasetName type driver driverVersion server database username "
            + "password schedulerAppName stakeholders systemInstance quality";
    private static final Set<String> UNDERSTOOD = Set.of("owner", "contact", "consumers");

    private final Section root;
    private final Intake intake;
    private final ContractDraft contract;
    private final Version standard;

    private OdcsReader(Section root) {
        this.root = root;
        this.intake = root.intake();
        this.contract = new ContractDraft(intake, Format.ODCS, root.place());
        this.standard = standard();
    }

    static ContractDraft read(Section root) {
        return new OdcsReader(root).read();
    }

    private ContractDraft read() {
        contract.note("", CustomProperties.fold(root, key -> UNDERSTOOD.contains(key) || TermKeys.names(key)));
        if (root.text("kind") == null) {
            intake.warn(root.place(), "ODCS requires 'kind: DataContract'");
        }
        if (root.peek("status") == null && standard.compareTo(new Version(3, 2, 0)) < 0) {
            intake.warn(root.place(), "ODCS requires a 'status', such as 'active'");
        }
        contract.id = root.text("id", "uuid");
        contract.title = root.text("name", "quantumName");
        contract.version(root, "version");
        contract.terms = TermKeys.read(root, contract.terms);
        contract.consumers(root);
        description();
        offStandardInfo();
        people();
        serviceLevels();
        models();
        contract.rules.addAll(QualityChecks.read(root));
        root.skip("password contractCreatedTs");
        contract.note("", root.rest(standard.major() == 2 ? KNOWN + " " + KNOWN_IN_2 : KNOWN));
        return contract;
    }

    private Version standard() {
        String written = root.text("apiVersion");
        Version assumed = new Version(root.peek("dataset") == null ? 3 : 2, 2, 0);
        if (written != null && written.matches("v?(2\\.2|3\\.[012])(\\.\\d{1,3})?")) {
            return Version.parse(written);
        }
        intake.warn(
                root.placeOf("apiVersion"),
                "'apiVersion' should name a release of ODCS from v2.2.0 to v3.2.0; read as v" + assumed);
        return assumed;
    }

    private void description() {
        if (root.peek("description") instanceof Node.Scalar) {
            contract.description = root.text("description");
            return;
        }
        Section description = root.section("description");
        contract.note("description.", CustomProperties.fold(description, TermKeys::names));
        contract.description = description.text("purpose");
        contract.terms = TermKeys.read(description, contract.terms);
        contract.note("description.", description.rest("usage limitations authoritativeDefinitions"));
    }

    /** Some tools put the title and version under {@code info}, as the Data Contract Specification does. */
    private void offStandardInfo() {
        if (root.peek("info") instanceof Node.Mapping) {
            intake.warn(root.placeOf("info"), "ODCS has no 'info': 'name', 'version' and 'status' stand at the top");
            Section info = Section.open(intake, requireNonNull(root.node("info")));
            contract.version(info, "version");
            contract.title = Keywords.first(contract.title, info.text("title"));
            contract.description = Keywords.first(contract.description, info.text("description"));
            contract.note("info.", info.rest(""));
        }
    }

    /** The owner is a team: the one that the file names, or else the member whose role is to own. */
    private void people() {
        Node team = root.peek("team");
        contract.owner = root.text("owner");
        contract.contact = root.text("contact", "productDl");
        if (team instanceof Node.Mapping) {
            if (standard.compareTo(new Version(3, 1, 0)) < 0) {
                intake.warn(root.placeOf("team"), "'team' is a list of members before ODCS 3.1");
            }
            Section section = Section.open(intake, requireNonNull(root.node("team")));
            contract.owner = Keywords.first(contract.owner, section.text("name", "id"));
            contract.contact = Keywords.first(contract.contact, section.text("contact"));
            contract.note("team.", section.rest(""));
        }
        Node members =
                team instanceof Node.Mapping ? team.get("members") : Keywords.first(team, root.peek("stakeholders"));
        for (Node member : Node.itemsOf(members)) {
            if ("owner".equalsIgnoreCase(member.text("role")) && member.text("dateOut") == null) {
                contract.owner = Keywords.first(contract.owner, member.text("username"));
            }
        }
        for (Node channel : Node.itemsOf(root.peek("support"))) {
            String url = channel.text("url");
            if (url != null && url.startsWith("mailto:")) {
                contract.contact = Keywords.first(contract.contact, url.substring("mailto:".length()));
            }
        }
    }

    private void serviceLevels() {
        String defaultElement = root.text("slaDefaultElement", "slaDefaultColumn");
        Instant endOfSupport = null;
        for (Section level : root.sections("slaProperties")) {
            String name = level.text("property");
            String value = level.text("value");
            String unit = level.text("unit");
            Place place = level.placeOf("value");
            if (name == null || value == null) {
                intake.warn(level.place(), "a service level needs 'property' and 'value'; this one is ignored");
            } else if (TermKeys.names(name)) {
                Node term = new Node.Scalar(place, unit == null ? value : value + " " + unit, Node.Type.TEXT);
                contract.terms = TermKeys.read(
                        root.child(new Node.Mapping(place, Map.of(name, new Entry(place, name, term)))),
                        contract.terms);
            } else if (name.equals("endOfLife") || name.equals("el")) {
                contract.proposedSunset = TermKeys.instant(intake, place, value);
            } else if (name.equals("endOfSupport") || name.equals("es")) {
                endOfSupport = TermKeys.instant(intake, place, value);
            } else {
                TermKeys.warnIfMistyped(intake, level.placeOf("property"), name);
                String element = Keywords.first(level.text("element", "column"), defaultElement);
                Map<String, String> notes = level.rest("id valueExt driver description scheduler schedule");
                contract.serviceLevels.add(ServiceLevels.of(name, element, value, unit, notes));
            }
        }
        if (contract.proposedSunset != null && endOfSupport != null) {
            contract.notes.put("endOfSupport", Json.canonical(endOfSupport));
        }
        contract.proposedSunset = Keywords.first(contract.proposedSunset, endOfSupport);
    }

    private void models() {
        List<Node> listed = root.list("servers");
        Notes.add(intake, "servers", new Node.Sequence(root.place(), listed), contract.notes);
        Servers servers = new Servers(intake, standard.major() == 2 ? serverIn2() : listed);
        contract.servers.addAll(servers.described());
        contract.locations.addAll(root.peek("locations") == null ? servers.shared() : root.texts("locations"));
        if (root.peek("schemas") != null) {
            intake.warn(root.placeOf("schemas"), "ODCS has no 'schemas'; did you mean 'schema'?");
        }
        OdcsFields fields = new OdcsFields(intake, standard, contract);
        root.members(standard.major() == 2 ? "table" : "name", "schema", "dataset", "schemas")
                .forEach((name, section) -> contract.models.add(fields.model(name, section, servers)));
    }

    private List<Node> serverIn2() {
        Map<String, Entry> server = new HashMap<>();
        Map.of("datasetProject", "project", "datasetName", "dataset").forEach((old, key) -> {
            Node value = root.peek(old);
            if (value != null) {
                server.put(key, new Entry(value.place(), key, value));
            }
        });
        Node database = root.peek("database");
        if (server.isEmpty() && database != null) {
            server.put("database", new Entry(database.place(), "database", database));
        }
        return List.of(new Node.Mapping(root.place(), server));
    }
}
