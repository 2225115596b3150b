package dev.forewarn.engine.subject;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.forewarn.engine.document.DocumentException;
import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.schema.AvroSchema;
import dev.forewarn.engine.schema.ProtobufSchema;
import dev.forewarn.engine.schema.WireSchema;
import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.SchemaFormat;
import dev.forewarn.engine.wire.SchemaText;
import dev.forewarn.engine.wire.protobuf.ProtoForms;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A schema as a client sent it, with the texts of all that it refers to.
 *
 * @param text for Protobuf, the text of a file that was sent as a descriptor
 */
public record SentSchema(String sent, String text, Map<String, String> references, WireSchema wire) {
    /**
     * @param references as for {@link WireSchema#parse(SchemaFormat, String, Map)}, each as it was sent
     * @throws InvalidSchemaException if it cannot be read
     */
    public static SentSchema parse(SchemaFormat format, String sent, Map<String, String> references) {
        Map<String, String> texts = new TreeMap<>();
        references.forEach((name, reference) -> texts.put(name, textOf(format, reference)));
        String text = textOf(format, sent);
        return new SentSchema(sent, text, texts, WireSchema.parse(format, text, texts));
    }

    public static String textOf(SchemaFormat format, String sent) {
        return format == SchemaFormat.PROTOBUF ? ProtoForms.text(sent) : sent;
    }

    public SchemaFormat format() {
        return wire.format();
    }

    /** Returns the names that the topic-record strategy may use: Avro or Protobuf full names, or a JSON Schema's title. */
    public Set<String> recordNames() {
        if (wire instanceof ProtobufSchema proto) {
            return proto.descriptor().getMessageTypes().stream()
                    .map(Descriptor::getFullName)
                    .collect(Collectors.toSet());
        }
        String name = wire instanceof AvroSchema avro ? avro.schema().getFullName() : tree().text("title");
        return name == null ? Set.of() : Set.of(name);
    }

    /** A Protobuf file as a descriptor in base64. Any other schema stays as it is. */
    public String serialized() {
        return wire instanceof ProtobufSchema proto && !ProtoForms.isSerialized(sent)
                ? ProtoForms.serialized(proto.descriptor())
                : sent;
    }

    /** Returns a text that is equal for schemas that differ only in layout or, for Protobuf, in form and comments. */
    public String identity() {
        if (wire instanceof ProtobufSchema proto) {
            return ProtoForms.canonical(proto.descriptor(), false) + customOptions();
        }
        return wire instanceof AvroSchema avro ? avro.schema().toString() : JsonWriter.compact(tree());
    }

    /** Like {@code identity}, but also ignores the order of JSON keys, and of Protobuf fields and imports. */
    public String normalIdentity() {
        if (wire instanceof ProtobufSchema proto) {
            return ProtoForms.canonical(proto.descriptor(), true) + customOptions();
        }
        return JsonWriter.canonical(wire instanceof AvroSchema ? JsonWriter.parse(identity()) : tree());
    }

    /** Returns the schema with its JSON keys sorted. */
    public SentSchema normalized() {
        return wire instanceof ProtobufSchema ? this : parse(format(), JsonWriter.canonical(tree()), references);
    }

    /** Returns true if both are Protobuf files that declare the same, imports included. Comments are ignored. */
    public boolean declaresSameAs(@Nullable WireSchema other) {
        return wire instanceof ProtobufSchema own
                && other instanceof ProtobufSchema theirs
                && withImports(own.descriptor()).equals(withImports(theirs.descriptor()));
    }

    private static Map<String, String> withImports(FileDescriptor root) {
        Map<String, String> files = new HashMap<>(Map.of("", ProtoForms.canonical(root, false)));
        for (Deque<FileDescriptor> pending = new ArrayDeque<>(root.getDependencies()); !pending.isEmpty(); ) {
            FileDescriptor file = pending.remove();
            if (!files.containsKey(file.getName())) {
                files.put(file.getName(), ProtoForms.canonical(file, false));
                pending.addAll(file.getDependencies());
            }
        }
        return files;
    }

    private String customOptions() {
        return ProtoForms.hasCustomOptions(sent) ? sent.strip().replaceAll("\\s+", " ") : "";
    }

    private DocumentNode tree() {
        try {
            return JsonWriter.parse(SchemaText.screened(text));
        } catch (DocumentException e) {
            throw new InvalidSchemaException("Not valid JSON: " + e.getMessage(), 1, 1);
        }
    }
}
