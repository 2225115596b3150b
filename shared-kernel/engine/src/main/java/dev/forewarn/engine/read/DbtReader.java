package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.Node;
import dev.forewarn.engine.document.Node.Entry;
import dev.forewarn.engine.document.Numbers;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.Range;
import dev.forewarn.engine.model.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads dbt model YAML and manifests: one contract for each model, at the version whose number is the supplied major, or else at its latest. */
final class DbtReader {
    private static final String KNOWN = "access group docs tags time_spine freshness defined_in";

    private final Intake intake;
    private final Map<String, Node> owners;

    private final @Nullable String major;

    private DbtReader(Intake intake, Map<String, Node> owners, @Nullable String major) {
        this.major = major;
        this.intake = intake;
        this.owners = owners;
    }

    static List<ContractDraft> read(Intake intake, Node document, Supplied supplied) {
        String major =
                supplied.version() == null ? null : supplied.version().strip().replaceAll("^[vV]|\\..*", "");
        Section root =
                Section.open(intake, Format.isManifest(document) ? DbtManifest.asModelYaml(document, major) : document);
        Map<String, Node> owners = new HashMap<>();
        for (Node group : root.list("groups")) {
            owners.put(String.valueOf(group.text("name")), requireNonNullElse(group.get("owner"), group));
        }
        Section checked = Format.isManifest(document) ? root : Section.of(intake, document);
        List<ContractDraft> contracts = new ArrayList<>();
        checked.members("name", "models")
                .forEach((name, model) -> contracts.add(new DbtReader(intake, owners, major).contract(name, model)));
        if (contracts.isEmpty()) {
            intake.error(checked.placeOf("models"), "the file has no models");
        }
        Node metadata = document.get("metadata");
        String adapter = metadata == null ? null : metadata.text("adapter_type");
        if (adapter != null) {
            contracts.forEach(contract ->
                    contract.servers.add(new Server(Servers.kindOf(adapter), null, null, null, null, null)));
        }
        return contracts;
    }

    private ContractDraft contract(String name, Section section) {
        ContractDraft contract = new ContractDraft(intake, Format.DBT, section.place());
        contract.id = name;
        Map<String, Section> columns = section.members("name", "columns");
        Map<String, Entry> settings = new HashMap<>(Node.entriesOf(section.node("config")));
        Node version = chosenVersion(section);
        if (version != null) {
            columns = columnsOf(version, columns, section);
            settings.putAll(Node.entriesOf(version.get("config")));
            Node.entriesOf(version).values().stream()
                    .filter(entry ->
                            !entry.key().equals("columns") && !entry.key().equals("config"))
                    .forEach(section::put);
        }
        Section config = Section.open(intake, new Node.Mapping(section.place(), settings));
        Section meta = DbtColumns.meta(section, config);
        String number = section.text("v");
        contract.version(meta, "version");
        if (!Objects.equals(number, major)) {
            contract.version(section, "v");
        }
        contract.terms = TermKeys.read(meta, contract.terms);
        meta.untaken().forEach(key -> TermKeys.warnIfMistyped(intake, meta.placeOf(key), key));
        contract.consumers(meta);
        owner(contract, meta, Keywords.first(section.text("group"), config.text("group")));
        contract.proposedSunset = TermKeys.instant(section, "deprecation_date");

        FieldDraft model = FieldDraft.model(intake, section.place(), name);
        model.description = section.text("description");
        Keywords.meaning(meta, model);
        model.physicalName = relation(section, config, number == null ? name : name + "_v" + number);
        new DbtColumns(intake).read(model, section, columns);
        Node enforcement = Keywords.first(config.node("contract"), section.node("contract"));
        if (enforcement != null && "true".equalsIgnoreCase(enforcement.text("enforced"))) {
            model.notes.put(Model.ENFORCED, "true");
        }
        DbtColumns.notes(model, meta, config);
        model.notes.putAll(section.rest(KNOWN));
        Set<String> locations = Set.of(Servers.table(model.physicalName));
        contract.models.add(new Model(model.build(), true, locations));
        return contract;
    }

    private void owner(ContractDraft contract, Section meta, @Nullable String group) {
        Node owner = meta.node("owner", "team");
        Node groupOwner = owners.get(group);
        contract.owner = owner instanceof Node.Scalar scalar
                ? scalar.text()
                : Keywords.first(owner == null ? null : owner.text("name"), group);
        contract.contact = Keywords.first(meta.text("contact"), owner == null ? null : owner.text("email"));
        contract.contact = Keywords.first(contract.contact, groupOwner == null ? null : groupOwner.text("email"));
    }

    private static String relation(Section section, Section config, String fallback) {
        String built = section.text("relation_name");
        StringJoiner name = new StringJoiner(".");
        for (String part : new String[] {config.text("database"), config.text("schema")}) {
            if (part != null) {
                name.add(part);
            }
        }
        name.add(requireNonNullElse(config.text("alias"), fallback));
        return built == null ? name.toString() : built.replaceAll("[\"`]", "");
    }

    /** Without a supplied major: the version that {@code latest_version} names, or else the highest, as in dbt. */
    private @Nullable Node chosenVersion(Section model) {
        String latest = model.text("latest_version");
        if (major != null && model.list("versions").stream().anyMatch(version -> major.equals(version.text("v")))) {
            latest = major;
        }
        Node chosen = null;
        for (Node version : model.list("versions")) {
            String number = version.text("v");
            if (number == null) {
                intake.error(version.place(), "this version has no 'v'");
            } else if (latest != null
                    ? Numbers.canonical(number).equals(Numbers.canonical(latest))
                    : isLater(number, chosen)) {
                chosen = version;
            }
        }
        if (latest != null && chosen == null) {
            intake.error(
                    model.placeOf("latest_version"),
                    "'latest_version' is " + latest + ", which is not among the 'versions'");
        }
        return chosen;
    }

    private static boolean isLater(String number, @Nullable Node than) {
        return than == null
                || Range.atLeast(String.valueOf(than.text("v")), true).contains(Range.between(number, number));
    }

    /** A version has the model's columns, less those that it excludes, and then its own. */
    private Map<String, Section> columnsOf(Node version, Map<String, Section> inherited, Section model) {
        Map<String, Section> columns = new LinkedHashMap<>(inherited);
        Map<String, Section> own = new LinkedHashMap<>();
        for (Node item : Node.itemsOf(version.get("columns"))) {
            Section column = model.child(item);
            String name = column.text("name");
            if (name != null) {
                own.put(name, column);
            } else if (item.get("include") != null || item.get("exclude") != null) {
                List<String> included = column.texts("include");
                if (item.get("include") != null && !included.contains("all") && !included.contains("*")) {
                    columns.keySet().retainAll(new HashSet<>(included));
                }
                column.texts("exclude").forEach(columns::remove);
            } else {
                intake.error(item.place(), "a version's column needs a 'name', or 'include' and 'exclude'");
            }
        }
        columns.putAll(own);
        return columns;
    }
}
