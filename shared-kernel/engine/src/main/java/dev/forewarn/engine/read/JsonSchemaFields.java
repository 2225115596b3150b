package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.DocumentNode.Scalar;
import dev.forewarn.engine.document.SourcePosition;
import dev.forewarn.engine.model.DataType;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Presence;
import dev.forewarn.engine.model.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads JSON Schema, draft 4 to 2020-12, into fields. {@link JsonSchemaParts} has merged what applies to each. */
final class JsonSchemaFields {
    private final ReadingContext context;
    private final RefResolver references;
    private final SchemaTexts texts;
    private final IdentityHashMap<DocumentNode, String> enclosing = new IdentityHashMap<>();

    JsonSchemaFields(ReadingContext context, RefResolver references) {
        this.context = context;
        this.references = references;
        this.texts = new SchemaTexts(context, references);
    }

    Field model(DocumentNode root, String name) {
        FieldDraft model = FieldDraft.model(context, root.place(), name);
        fillModel(model, List.of(root));
        return model.build();
    }

    void fillModel(FieldDraft model, List<DocumentNode> schemas) {
        fill(model, new JsonSchemaParts(context, references, schemas), false);
        model.presence = Presence.REQUIRED;
    }

    private Field read(FieldDraft field, List<DocumentNode> schemas, boolean omittable) {
        return context.nested(field.place, () -> {
            fill(field, new JsonSchemaParts(context, references, schemas), omittable);
            return field.build();
        });
    }

    private void fill(FieldDraft field, JsonSchemaParts parts, boolean omittable) {
        field.presence = Presence.of(parts.nullable(), omittable);
        field.typeName = parts.typeName();
        DocumentNode anchor = parts.anchor();
        String repeated = anchor == null ? null : enclosing.get(anchor);
        if (repeated != null) {
            field.type = DataType.of(TypeKind.OBJECT);
            field.typeName = repeated;
            field.recursive = true;
            JsonSchemaKeywords.describe(field, parts);
            return;
        }
        if (anchor != null) {
            field.typeName = requireNonNullElse(field.typeName, enclosing.isEmpty() ? "#" : "#" + enclosing.size());
            enclosing.put(anchor, field.typeName);
        }
        List<JsonSchemaParts> variants = parts.variants();
        if (variants.isEmpty()) {
            single(field, parts);
        } else {
            field.type = DataType.of(TypeKind.UNION);
            for (JsonSchemaParts variant : variants) {
                FieldDraft child = FieldDraft.part(context, field.place);
                field.children.add(context.nested(field.place, () -> {
                    fill(child, variant, false);
                    child.presence = Presence.REQUIRED;
                    return child.build();
                }));
            }
            JsonSchemaKeywords.describe(field, parts);
        }
        enclosing.remove(anchor);
    }

    private void single(FieldDraft field, JsonSchemaParts parts) {
        field.type = DataType.of(parts.kind());
        JsonSchemaKeywords.constrain(field, parts, texts);
        JsonSchemaKeywords.describe(field, parts);
        if (parts.kind() == TypeKind.OBJECT) {
            object(field, parts);
        } else if (parts.kind() == TypeKind.ARRAY) {
            array(field, parts);
        }
    }

    private void array(FieldDraft field, JsonSchemaParts parts) {
        List<DocumentNode> items = new ArrayList<>();
        for (DocumentNode node : parts.all("items")) {
            if (node instanceof DocumentNode.Sequence) {
                field.constrain("prefixItems", texts.of(node));
            } else {
                items.add(node);
            }
        }
        if (!items.isEmpty()) {
            field.children.add(read(FieldDraft.part(context, field.place), items, false));
        }
    }

    private void object(FieldDraft field, JsonSchemaParts parts) {
        Map<String, List<DocumentNode>> properties = new LinkedHashMap<>();
        for (DocumentNode declared : parts.all("properties")) {
            for (DocumentNode.Entry entry : DocumentNode.entriesOf(declared).values()) {
                properties
                        .computeIfAbsent(entry.key(), name -> new ArrayList<>())
                        .add(entry.value());
            }
        }
        Set<String> required = new HashSet<>();
        for (DocumentNode list : parts.all("required")) {
            for (DocumentNode name :
                    list instanceof DocumentNode.Sequence names ? names.items() : List.<DocumentNode>of()) {
                if (name instanceof Scalar scalar && required.add(scalar.text())) {
                    properties.putIfAbsent(scalar.text(), List.of());
                }
            }
        }
        properties.forEach((name, schemas) -> {
            if (schemas.stream().anyMatch(JsonSchemaParts::isFalse)) {
                field.constrain("forbids " + name, "true");
            } else {
                SourcePosition place =
                        schemas.isEmpty() ? field.place : schemas.get(0).place();
                field.children.add(read(FieldDraft.field(context, place, name), schemas, !required.contains(name)));
            }
        });
        List<DocumentNode> additional = new ArrayList<>(parts.all("additionalProperties"));
        additional.addAll(parts.all("unevaluatedProperties"));
        field.closed = additional.stream().anyMatch(JsonSchemaParts::isFalse);
        additional.removeIf(schema -> DocumentNode.entriesOf(schema).isEmpty());
        if (!field.closed && !additional.isEmpty() && properties.isEmpty()) {
            field.type = DataType.of(TypeKind.MAP);
            field.children.add(read(FieldDraft.part(context, field.place), additional, false));
        } else {
            additional.forEach(schema -> field.constrain("additionalProperties", texts.of(schema)));
        }
    }
}
