package dev.forewarn.engine.read;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
import dev.forewarn.engine.document.Place;
import dev.forewarn.engine.model.DataType;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Kind;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.Presence;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.Range;
import dev.forewarn.engine.model.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the schema objects of ODCS, and their properties. */
final class OdcsFields {
    private static final String KNOWN = "businessName tags authoritativeDefinitions synonyms context relationships "
            + "primaryKeyPosition partitioned partitionKeyPosition encryptedName transformSourceObjects transformLogic "
            + "transformDescription examples criticalDataElement semanticType partitionStatus clusterStatus "
            + "clusterKeyPosition criticalDataElementStatus encryptedColumnName transformSourceTables sampleValues";
    private static final Set<String> UNDERSTOOD = Set.of(
            "enum", "default", "unit", "timeZone", "pii", "deprecated", "aliases", "precision", "scale", "references");
    private static final List<String> LOGICAL_TYPES =
            List.of("string", "date", "timestamp", "time", "number", "integer", "object", "array", "boolean", "map");

    private final Intake intake;
    private final Version standard;

    private final ContractDraft contract;

    OdcsFields(Intake intake, Version standard, ContractDraft contract) {
        this.contract = contract;
        this.intake = intake;
        this.standard = standard;
    }

    Model model(String name, Section section, Servers servers) {
        FieldDraft model = FieldDraft.model(intake, section.place(), name);
        model.notes.putAll(CustomProperties.fold(section, UNDERSTOOD::contains));
        String physicalType = section.text("physicalType");
        if (physicalType != null) {
            model.notes.put("physicalType", Json.canonical(physicalType));
        }
        model.aliases.addAll(section.texts("priorTableName"));

        List<String> locations = section.peek("locations") == null ? null : section.texts("locations");
        fill(model, section, null);
        if (model.type.kind() == Kind.UNKNOWN) {
            model.type = DataType.of(Kind.OBJECT);
        }
        for (Node.Scalar link : NamedFiles.schemaLinks(section.peek("authoritativeDefinitions"))) {
            linkedSchema(model, link);
        }
        Set<String> served =
                locations == null ? servers.of(model, "topic".equalsIgnoreCase(physicalType)) : Set.copyOf(locations);
        return new Model(model.build(), true, served);
    }

    /** A linked schema gives the model its fields, unless it lists its own. The first is the wire schema. */
    private void linkedSchema(FieldDraft model, Node.Scalar link) {
        String file = FileNames.resolve(link.place().file(), link.text());
        if (!intake.has(file)) {
            String message = "the schema file '" + file + "' is missing. Send it along: Forewarn opens no path or URL";
            if (model.children.isEmpty()) {
                intake.error(link.place(), message);
            } else {
                intake.warn(link.place(), message);
            }
            return;
        }
        int hash = link.text().indexOf('#');
        SchemaReader.Schema schema = new SchemaReader(intake)
                .file(null, file, model.name, hash < 0 ? null : link.text().substring(hash + 1));
        contract.wire = Keywords.first(contract.wire, schema.wire());
        if (model.children.isEmpty() && schema.models().size() != 1) {
            intake.error(link.place(), "'" + file + "' has several messages; name one after a #");
        } else if (model.children.isEmpty()) {
            Field root = schema.models().get(0).root();
            model.type = root.type();
            model.typeName = root.identity().typeName();
            model.closed = root.constraints().closed();
            model.others.putAll(root.constraints().others());
            model.children.addAll(root.children());
        }
    }

    private Field property(FieldDraft field, Section section, boolean listedAsRequired) {
        return intake.nested(section.place(), () -> {
            field.notes.putAll(CustomProperties.fold(section, UNDERSTOOD::contains));
            boolean notNullable = Boolean.FALSE.equals(section.optionalFlag("isNullable"));
            field.presence = Presence.of(section.flag("required") || notNullable || listedAsRequired);
            fill(field, section, section.text("physicalType"));
            return field.build();
        });
    }

    private void fill(FieldDraft field, Section section, @Nullable String physicalType) {
        field.id = section.text("id");
        field.physicalName = section.text("physicalName");
        field.aliases.addAll(section.texts("aliases"));
        field.key = section.flag("primaryKey", "isPrimary", "isPrimaryKey");
        field.unique = section.flag("unique", "isUnique");
        Section options = section.section("logicalTypeOptions");
        Kind shape = children(field, section, new HashSet<>(options.texts("required")));
        Kind logical = logicalKind(section);
        boolean onlyName = logical == Kind.OTHER && physicalType == null;
        type(field, logical, onlyName ? section.text("logicalType") : physicalType);
        if (shape != Kind.UNKNOWN) {
            field.holds(shape);
        }
        Boolean zoned = options.optionalFlag("timezone");
        field.type = zoned == null ? field.type : field.type.withZone(zoned);
        field.timeZone = options.text("defaultTimezone");
        Keywords.constraints(options, field);
        Keywords.constraints(section, field);
        Keywords.allowedValues(section, field);
        Keywords.digits(section, field);
        Keywords.meaning(section, field);
        warnOfLaterRules(section);
        field.rules.addAll(QualityChecks.read(section));
        for (Node relationship : section.list("relationships")) {
            foreignKey(relationship, field);
        }
        ExportedDetails.read(section, field);
        options.rest("").forEach((key, json) -> field.notes.put("logicalTypeOptions." + key, json));
        field.notes.putAll(section.rest(KNOWN));
        field.notes
                .entrySet()
                .removeIf(note ->
                        note.getKey().endsWith("KeyPosition") && note.getValue().equals("-1"));
    }

    private Kind children(FieldDraft field, Section section, Set<String> required) {
        Map<String, Section> members =
                section.members(standard.major() == 2 ? "column" : "name", "properties", "columns", "fields");
        boolean array = section.peek("logicalType") instanceof Node.Scalar type
                && type.text().equalsIgnoreCase("array");
        List<Field> properties = new ArrayList<>();
        members.forEach((name, member) -> properties.add(
                property(FieldDraft.field(intake, member.place(), name), member, required.contains(name))));
        for (String name : new TreeSet<>(required)) {
            if (!members.containsKey(name)) {
                field.others.put("requires " + name, "true");
            }
        }
        if (section.peek("items") != null || section.peek("map") != null) {
            if (!properties.isEmpty()) {
                intake.error(
                        section.placeOf("properties"),
                        "an array's or a map's 'properties' belong under its 'items' or 'value'");
            }
            return section.peek("items") == null
                    ? map(field, section.section("map"))
                    : element(field, section.section("items"), Kind.ARRAY);
        }
        if (array && !properties.isEmpty()) {
            FieldDraft element = FieldDraft.part(intake, section.place());
            element.type = DataType.of(Kind.OBJECT);
            element.children.addAll(properties);
            field.children.add(element.build());
            return Kind.ARRAY;
        }
        field.children.addAll(properties);
        for (Section variant : properties.isEmpty() ? section.sections("variants") : List.<Section>of()) {
            element(field, variant, Kind.UNION);
        }
        if (field.children.isEmpty()) {
            return Kind.UNKNOWN;
        }
        return properties.isEmpty() ? Kind.UNION : Kind.OBJECT;
    }

    private Kind map(FieldDraft field, Section map) {
        field.mapKeys(property(FieldDraft.part(intake, map.place()), map.section("key"), false)
                .kind());
        element(field, map.section("value"), Kind.MAP);
        field.notes.putAll(map.rest(""));
        return Kind.MAP;
    }

    private Kind element(FieldDraft field, Section element, Kind container) {
        element.skip("name");
        field.children.add(property(FieldDraft.part(intake, element.place()), element, false));
        return container;
    }

    private Kind logicalKind(Section section) {
        String written = section.text("logicalType");
        if (written == null) {
            return Kind.UNKNOWN;
        }
        String name = written.toLowerCase(Locale.ROOT);
        Place place = section.placeOf("logicalType");
        if (!LOGICAL_TYPES.contains(name)) {
            DataType type = TypeNames.of(name);
            intake.warn(
                    place, "'" + written + "' is not a logical type of ODCS" + Spelling.suggest(name, LOGICAL_TYPES));

            return type == null ? Kind.OTHER : type.kind();
        }
        if (name.startsWith("time") && standard.equals(new Version(3, 0, standard.patch()))) {
            intake.warn(place, "the logical type '" + name + "' came with ODCS 3.1, and this file says v" + standard);
        }
        return Kind.valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** The physical type refines the logical one. Where they disagree, it says how the values are stored. */
    private static void type(FieldDraft field, Kind logical, @Nullable String physical) {
        if (physical == null) {
            field.type = DataType.of(logical);
            return;
        }
        int declared = field.children.size();
        PhysicalType.read(physical, field);
        Kind stored = field.type.kind();
        boolean refines = logical == stored
                || logical == Kind.UNKNOWN
                || logical == Kind.OTHER
                || (logical.isNumeric() && stored.isNumeric() && (logical == Kind.NUMBER || field.type.size() > 0))
                || (logical == Kind.DATE && stored.isTemporal())
                || (logical == Kind.STRING && stored == Kind.BYTES)
                || (logical == Kind.OBJECT && stored == Kind.MAP);
        if (!refines) {
            field.children.subList(declared, field.children.size()).clear();
            String name = field.type.physical();
            field.type = DataType.of(logical).named(name).encodedAs(stored == Kind.STRING ? stored.label() : name);
        }
    }

    private void foreignKey(Node relationship, FieldDraft field) {
        Node to = relationship.get("to");
        Node from = relationship.get("from");
        if (to != null) {
            String target = to instanceof Node.Scalar scalar ? scalar.text() : intake.json(to);
            field.rules.add(QualityRule.of(
                    QualityRule.Form.REFERENCE,
                    target,
                    from == null ? Map.of() : Map.of("from", intake.json(from)),
                    Range.ALL));
        }
    }

    private void warnOfLaterRules(Section section) {
        for (Node rule : Section.itemsOf(section.peek("quality"))) {
            Node metric = rule.get("metric");
            if (metric != null && standard.compareTo(new Version(3, 1, 0)) < 0) {
                intake.warn(metric.place(), "'metric' came with ODCS 3.1, and this file says v" + standard);
            }
        }
    }
}
