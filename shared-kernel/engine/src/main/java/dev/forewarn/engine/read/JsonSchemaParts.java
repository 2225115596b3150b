package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.DocumentNode.Scalar;
import dev.forewarn.engine.document.DocumentNode.Sequence;
import dev.forewarn.engine.model.TypeKind;
import dev.forewarn.engine.wording.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The schema objects that all apply to one value: those given, what they refer to, their {@code allOf}, and the one
 * branch of a choice whose other branches are only null.
 */
final class JsonSchemaParts {
    private static final List<String> TYPES =
            List.of("string", "integer", "number", "boolean", "object", "array", "null");

    private final ReadingContext context;
    private final RefResolver references;
    private final List<DocumentNode> parts = new ArrayList<>();
    private final Set<DocumentNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Sequence> choices = new ArrayList<>();
    private final List<List<DocumentNode>> enums = new ArrayList<>();
    private final Set<String> types = new LinkedHashSet<>(TYPES);
    private @Nullable String typeName;
    private @Nullable DocumentNode anchor;
    private boolean typed;
    private boolean nullOffered;
    private int inherited;

    JsonSchemaParts(ReadingContext context, RefResolver references, List<DocumentNode> schemas) {
        this.context = context;
        this.references = references;
        schemas.forEach(this::add);
    }

    static boolean isFalse(DocumentNode schema) {
        return schema instanceof Scalar scalar && scalar.text().equals("false");
    }

    @Nullable
    String typeName() {
        return typeName;
    }

    /** The first part that holds further schemas. If it comes up again inside itself, the type is recursive. */
    @Nullable
    DocumentNode anchor() {
        return anchor;
    }

    List<DocumentNode> parts() {
        return parts;
    }

    /** The parts that were not inherited from an enclosing union. */
    List<DocumentNode> ownParts() {
        return parts.subList(inherited, parts.size());
    }

    /** Each list of allowed values. A value must be in all of them. */
    List<List<DocumentNode>> enums() {
        return enums;
    }

    /** The {@code oneOf} and {@code anyOf} lists that have not been split into variants. */
    List<Sequence> choices() {
        return choices;
    }

    boolean nullable() {
        boolean listed = enums.stream().allMatch(values -> values.stream().anyMatch(DocumentNode::isNull));
        return nullOffered || (types.contains("null") && listed && (typed || !enums.isEmpty()));
    }

    List<DocumentNode> all(String key) {
        return parts.stream()
                .map(part -> part.get(key))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Returns a union's variants, each with the parts that they share, or nothing if the schema has one type. */
    List<JsonSchemaParts> variants() {
        List<JsonSchemaParts> variants = new ArrayList<>();
        Sequence choice = choices.stream()
                .filter(JsonSchemaParts::offersTypes)
                .findFirst()
                .orElse(null);
        if (choice != null) {
            for (DocumentNode branch : branches(choice)) {
                JsonSchemaParts variant = copy();
                variant.choices.removeIf(other -> other.place().equals(choice.place()));
                variant.add(branch);
                variants.add(variant);
            }
        } else if (valueTypes().size() > 1 && typed) {
            for (String type : valueTypes()) {
                JsonSchemaParts variant = copy();
                variant.types.retainAll(Set.of(type));
                variants.add(variant);
            }
        }
        return variants;
    }

    TypeKind kind() {
        List<String> possible = valueTypes();
        if (typed) {
            return possible.isEmpty()
                    ? TypeKind.NULL
                    : TypeKind.valueOf(possible.get(0).toUpperCase(Locale.ROOT));
        }
        if (!all("properties").isEmpty()
                || !all("additionalProperties").isEmpty()
                || !all("required").isEmpty()) {
            return TypeKind.OBJECT;
        }
        if (!all("items").isEmpty()) {
            return TypeKind.ARRAY;
        }
        boolean texts = !enums.isEmpty()
                && enums.get(0).stream()
                        .allMatch(value ->
                                value.isNull() || (value instanceof Scalar s && s.type() == DocumentNode.Type.TEXT));
        return texts ? TypeKind.STRING : TypeKind.ANY;
    }

    private void add(DocumentNode schema) {
        if (!seen.add(schema)) {
            return;
        }
        context.charge(schema.place(), 16);
        parts.add(schema);
        if (anchor == null
                && Stream.of("properties", "items", "additionalProperties").anyMatch(key -> schema.get(key) != null)) {
            anchor = schema;
        }
        restrictTypes(schema);
        if (schema.get("enum") instanceof Sequence values) {
            enums.add(values.items());
        }
        DocumentNode constant = schema.get("const");
        if (constant != null) {
            enums.add(List.of(constant));
        }
        for (String keyword : List.of("$ref", "$dynamicRef", "$recursiveRef")) {
            if (schema.get(keyword) instanceof Scalar reference) {
                addReferenced(reference);
            }
        }
        DocumentNode.itemsOf(schema.get("allOf")).forEach(this::addNested);
        for (String keyword : List.of("oneOf", "anyOf")) {
            if (schema.get(keyword) instanceof Sequence choice) {
                addChoice(choice);
            }
        }
    }

    private void addNested(DocumentNode schema) {
        context.nested(schema.place(), () -> {
            add(schema);
            return schema;
        });
    }

    private void addReferenced(Scalar reference) {
        DocumentNode target = references.require(reference);
        if (target == null) {
            return;
        }
        typeName = SharedKeywords.first(typeName, reference.text());
        addNested(target);
    }

    private void addChoice(Sequence choice) {
        List<DocumentNode> branches = branches(choice);
        nullOffered |= branches.size() < choice.items().size() && types.contains("null");
        if (branches.size() == 1) {
            addNested(branches.get(0));
        } else if (!branches.isEmpty() && branches.stream().allMatch(branch -> branch.get("const") != null)) {
            enums.add(branches.stream()
                    .map(branch -> requireNonNull(branch.get("const")))
                    .toList());
        } else if (!branches.isEmpty()) {
            choices.add(choice);
            anchor = anchor == null && offersTypes(choice) ? choice : anchor;
        }
    }

    private void restrictTypes(DocumentNode schema) {
        Set<String> allowed = new HashSet<>();
        for (DocumentNode type : DocumentNode.itemsOf(schema.get("type"))) {
            String name = type instanceof Scalar scalar ? scalar.text() : "";
            if (!TYPES.contains(name)) {
                context.error(type.place(), "'" + name + "' is not a JSON Schema type" + Spelling.suggest(name, TYPES));
            }
            allowed.addAll(name.equals("number") ? Set.of("number", "integer") : Set.of(name));
        }
        if (!allowed.isEmpty()) {
            typed = true;
            types.retainAll(allowed);
        }
        nullOffered |= "true".equals(schema.text("nullable"));
    }

    private List<String> valueTypes() {
        return types.stream()
                .filter(type -> !type.equals("null") && !(type.equals("integer") && types.contains("number")))
                .toList();
    }

    private static List<DocumentNode> branches(Sequence choice) {
        return choice.items().stream()
                .filter(branch -> !(branch.get("type") instanceof Scalar type
                        && type.text().equals("null")))
                .toList();
    }

    /** Whether the branches are alternative types, and not only alternative constraints. */
    private static boolean offersTypes(Sequence choice) {
        return choice.items().stream()
                .anyMatch(branch ->
                        Stream.of("type", "$ref", "properties", "allOf").anyMatch(key -> branch.get(key) != null));
    }

    private JsonSchemaParts copy() {
        JsonSchemaParts copy = new JsonSchemaParts(context, references, List.of());
        context.charge(parts.get(0).place(), 16L * parts.size());
        copy.parts.addAll(parts);
        copy.seen.addAll(seen);
        copy.choices.addAll(choices);
        copy.enums.addAll(enums);
        copy.types.retainAll(types);
        copy.typed = typed;
        copy.inherited = parts.size();
        return copy;
    }
}
