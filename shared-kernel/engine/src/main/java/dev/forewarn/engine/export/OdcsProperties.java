package dev.forewarn.engine.export;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
import dev.forewarn.engine.model.DataType;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.FieldPath;
import dev.forewarn.engine.model.Identity;
import dev.forewarn.engine.model.Kind;
import dev.forewarn.engine.model.Meaning;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.Presence;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.Range;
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

    Tree model(Model model, boolean spellOutLocations) {
        Field root = model.root();
        OdcsElement element = start(root, true);
        element.promote("physicalType", Shapes.TEXT);
        element.standard.with("dataGranularityDescription", root.meaning().grain());
        if (spellOutLocations) {
            element.own.always("locations", model.locations());
        }
        element.own.with("logicalTypeOptions", OdcsTypeKeys.options(root));
        children(root, model.path(), element, root.hasMembers() ? element.standard : element.own);
        element.standard.with("quality", OdcsRules.write(root.rules()));
        return finish(root, model.path(), element, root.kind() != Kind.OBJECT, false);
    }

    private Tree property(Field field, FieldPath path, Field parent) {
        boolean variant = parent.kind() == Kind.UNION;
        OdcsElement element = start(field, parent.hasMembers());
        String logicalType = OdcsTypeKeys.logicalType(field.kind());
        element.standard
                .with("logicalType", logicalType)
                .with("physicalType", OdcsTypeKeys.physicalType(field.type()))
                .with("required", field.required() && !variant)
                .with("primaryKey", field.key())
                .with("unique", field.unique())
                .with("classification", field.meaning().classification());
        Tree standard = new Tree();
        Tree options = OdcsTypeKeys.options(field);
        options.forEach(
                (key, value) -> standard.always(key, OdcsTypeKeys.allows(logicalType, key, value) ? value : null));
        element.standard.with("logicalTypeOptions", standard);
        element.own
                .with("logicalTypeOptions", standard.size() == options.size() ? null : options)
                .with("grain", field.meaning().grain());
        element.promote("examples", Node.Sequence.class::isInstance);
        element.promote("transformLogic transformDescription encryptedName", Shapes.TEXT);
        element.promote("criticalDataElement partitioned", Shapes.FLAG);
        element.promote("primaryKeyPosition partitionKeyPosition", Shapes.WHOLE);
        element.promote("transformSourceObjects", Shapes.TEXTS);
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
        return finish(field, path, element, field.kind() == Kind.ANY, variant);
    }

    private static OdcsElement start(Field field, boolean named) {
        OdcsElement element = new OdcsElement(field.notes());
        String id = field.identity().id();
        (id != null && Shapes.isId(id) ? element.standard : element.own).with("id", id);
        element.standard
                .with("name", named ? field.name() : null)
                .with("physicalName", field.identity().physicalName())
                .with("businessName", element.take("title", Shapes.TEXT))
                .with("description", field.meaning().description());
        element.promote("tags", Shapes.TEXTS);
        element.promote("authoritativeDefinitions", Shapes.LINKS);
        return element;
    }

    private void children(Field field, FieldPath path, OdcsElement element, Tree target) {
        List<Tree> children = new ArrayList<>();
        for (Field child : field.children()) {
            children.add(property(child, field.pathOf(child, path), field));
        }
        switch (field.kind()) {
            case ARRAY -> target.with("items", children.get(0));
            case MAP -> element.own.with("map", new Tree().always("value", children.get(0)));
            case UNION -> element.own.with("variants", children);
            default -> target.with("properties", children);
        }
    }

    private Tree finish(Field field, FieldPath path, OdcsElement element, boolean spellOutType, boolean variant) {
        Meaning meaning = field.meaning();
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
                                : Json.parse(field.defaultValue()))
                .with("unit", meaning.unit())
                .with(
                        "timeZone",
                        field.kind() == Kind.TIMESTAMP || field.kind() == Kind.TIME ? null : meaning.timeZone())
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
        element.own.forEach(
                (key, value) -> (value instanceof Tree tree && key.equals("details") ? tree.keySet() : Set.of(key))
                        .forEach(name -> omissions.add(
                                "ODCS 3.1 cannot hold '" + name
                                        + "' here; it is kept in the custom property 'forewarn'",
                                path)));
        return element.finish();
    }

    /** Children are written before their parent, so by now it is known whether one of them repeats this type. */
    private Tree details(Field field, boolean spellOutType, boolean variant) {
        Identity identity = field.identity();
        DataType type = field.type();
        if (identity.recursive()) {
            repeatedTypes.add(identity.typeName());
        }
        Tree details = new Tree();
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
                .with("constraints", Tree.ofJson(field.constraints().others()));
    }

    /** A mapping in ODCS's {@code enum} holds its value under a key. */
    private static Object enumValue(String json) {
        Node value = Json.parse(json);
        return value instanceof Node.Mapping ? Map.of("value", value) : value;
    }

    private static boolean isRelationship(QualityRule rule) {
        return rule.equals(QualityRule.of(QualityRule.Form.REFERENCE, rule.subject(), Map.of(), Range.ALL))
                && COLUMN_REFERENCE.matcher(rule.subject()).matches();
    }
}
