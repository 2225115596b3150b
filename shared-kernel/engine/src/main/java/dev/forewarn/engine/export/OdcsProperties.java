package dev.forewarn.engine.export;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.model.DataType;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.FieldIdentity;
import dev.forewarn.engine.model.FieldMeaning;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.Presence;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.Range;
import dev.forewarn.engine.model.TypeKind;
import dev.forewarn.model.FieldPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes one model as an ODCS schema object. */
final class OdcsProperties {
    private static final Pattern COLUMN_REFERENCE = Pattern.compile("[A-Za-z_]\\w*\\.[A-Za-z_]\\w*");

    private final Omissions omissions;
    private final Set<String> repeatedTypes = new HashSet<>();

    OdcsProperties(Omissions omissions) {
        this.omissions = omissions;
    }

    MappingBuilder model(Model model, boolean spellOutLocations) {
        Field root = model.root();
        OdcsElement element = start(root, true);
        element.promote("physicalType", OdcsNoteShapes.TEXT);
        element.standard.with("dataGranularityDescription", root.meaning().grain());
        if (spellOutLocations) {
            element.own.always("locations", model.locations());
        }
        element.own.with("logicalTypeOptions", OdcsTypeKeys.options(root));
        children(root, model.path(), element, root.hasMembers() ? element.standard : element.own);
        element.standard.with("quality", OdcsRules.write(root.rules()));
        return finish(root, model.path(), element, root.kind() != TypeKind.OBJECT, false);
    }

    private MappingBuilder property(Field field, FieldPath path, Field parent) {
        boolean variant = parent.kind() == TypeKind.UNION;
        OdcsElement element = start(field, parent.hasMembers());
        String logicalType = OdcsTypeKeys.logicalType(field.kind());
        element.standard
                .with("logicalType", logicalType)
                .with("physicalType", OdcsTypeKeys.physicalType(field.type()))
                .with("required", field.required() && !variant)
                .with("primaryKey", field.key())
                .with("unique", field.unique())
                .with("classification", field.meaning().classification());
        MappingBuilder standard = new MappingBuilder();
        MappingBuilder options = OdcsTypeKeys.options(field);
        options.forEach(
                (key, value) -> standard.always(key, OdcsTypeKeys.allows(logicalType, key, value) ? value : null));
        element.standard.with("logicalTypeOptions", standard);
        element.own
                .with("logicalTypeOptions", standard.size() == options.size() ? null : options)
                .with("grain", field.meaning().grain());
        element.promote("examples", DocumentNode.Sequence.class::isInstance);
        element.promote("transformLogic transformDescription encryptedName", OdcsNoteShapes.TEXT);
        element.promote("criticalDataElement partitioned", OdcsNoteShapes.FLAG);
        element.promote("primaryKeyPosition partitionKeyPosition", OdcsNoteShapes.WHOLE);
        element.promote("transformSourceObjects", OdcsNoteShapes.TEXTS);
        children(field, path, element, element.standard);
        Map<Boolean, List<QualityRule>> rules =
                field.rules().stream().collect(Collectors.partitioningBy(OdcsProperties::isRelationship));
        element.standard
                .with(
                        "relationships",
                        requireNonNull(rules.get(true)).stream()
                                .map(rule -> Map.of("to", rule.subject()))
                                .toList())
                .with("quality", OdcsRules.write(requireNonNull(rules.get(false))));
        return finish(field, path, element, field.kind() == TypeKind.ANY, variant);
    }

    private static OdcsElement start(Field field, boolean named) {
        OdcsElement element = new OdcsElement(field.notes());
        String id = field.identity().id();
        (id != null && OdcsNoteShapes.isId(id) ? element.standard : element.own).with("id", id);
        element.standard
                .with("name", named ? field.name() : null)
                .with("physicalName", field.identity().physicalName())
                .with("businessName", element.take("title", OdcsNoteShapes.TEXT))
                .with("description", field.meaning().description());
        element.promote("tags", OdcsNoteShapes.TEXTS);
        element.promote("authoritativeDefinitions", OdcsNoteShapes.LINKS);
        return element;
    }

    private void children(Field field, FieldPath path, OdcsElement element, MappingBuilder target) {
        List<MappingBuilder> children = new ArrayList<>();
        for (Field child : field.children()) {
            children.add(property(child, field.pathOf(child, path), field));
        }
        switch (field.kind()) {
            case ARRAY -> target.with("items", children.get(0));
            case MAP -> element.own.with("map", new MappingBuilder().always("value", children.get(0)));
            case UNION -> element.own.with("variants", children);
            default -> target.with("properties", children);
        }
    }

    private MappingBuilder finish(
            Field field, FieldPath path, OdcsElement element, boolean spellOutType, boolean variant) {
        FieldMeaning meaning = field.meaning();
        List<String> values = field.constraints().values();
        element.custom
                .always(
                        "enum",
                        values == null
                                ? null
                                : values.stream().map(OdcsProperties::enumValue).toList())
                .with(
                        "default",
                        field.defaultValue() == null || field.defaultValue().equals("null")
                                ? null
                                : JsonWriter.parse(field.defaultValue()))
                .with("unit", meaning.unit())
                .with(
                        "timeZone",
                        field.kind() == TypeKind.TIMESTAMP || field.kind() == TypeKind.TIME ? null : meaning.timeZone())
                .with("pii", meaning.personal())
                .with("deprecated", meaning.deprecated())
                .with("aliases", field.identity().aliases());
        if (!element.standard.containsKey("classification")) {
            element.own.with("classification", meaning.classification());
        }
        element.own.with("details", details(field, spellOutType, variant));
        element.custom
                .keySet()
                .forEach(key ->
                        omissions.add("ODCS 3.1 has no '" + key + "', which is kept as a custom property", path));
        element.own.forEach((key, value) -> (value instanceof MappingBuilder tree && key.equals("details")
                        ? tree.keySet()
                        : Set.of(key))
                .forEach(name -> omissions.add(
                        "ODCS 3.1 cannot hold '" + name + "' here; it is kept in the custom property 'forewarn'",
                        path)));
        return element.finish();
    }

    /** Children are written before their parent, so {@code repeatedTypes} already shows whether this type is recursive. */
    private MappingBuilder details(Field field, boolean spellOutType, boolean variant) {
        FieldIdentity identity = field.identity();
        DataType type = field.type();
        if (identity.recursive()) {
            repeatedTypes.add(identity.typeName());
        }
        MappingBuilder details = new MappingBuilder();
        if (spellOutType) {
            details.with("kind", type.kind().label())
                    .with("physical", type.physical())
                    .with("size", type.size() == 0 ? null : type.size())
                    .with("scale", type.scale() == 0 ? null : type.scale())
                    .with("unsigned", type.unsigned());
        }
        boolean nullable = field.presence().mayBeNull() && field.presence() != Presence.OPTIONAL;
        return details.with("presence", nullable ? field.presence().name().toLowerCase(Locale.ROOT) : null)
                .with("typeName", variant || repeatedTypes.contains(identity.typeName()) ? identity.typeName() : null)
                .with("recursive", identity.recursive())
                .with("closed", field.constraints().closed())
                .with("constraints", MappingBuilder.ofJson(field.constraints().others()));
    }

    /** Wraps an allowed value that is a mapping, since ODCS would take it for an entry with a {@code value} key. */
    private static Object enumValue(String json) {
        DocumentNode value = JsonWriter.parse(json);
        return value instanceof DocumentNode.Mapping ? Map.of("value", value) : value;
    }

    private static boolean isRelationship(QualityRule rule) {
        return rule.equals(QualityRule.of(QualityRule.Form.REFERENCE, rule.subject(), Map.of(), Range.ALL))
                && COLUMN_REFERENCE.matcher(rule.subject()).matches();
    }
}
