package dev.forewarn.engine.document;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value of a YAML or JSON document. Aliases and merge keys are already resolved. */
public sealed interface DocumentNode {

    SourcePosition place();

    /** The value under {@code key}, if this is a mapping that has one. */
    default @Nullable DocumentNode get(String key) {
        return null;
    }

    /** The text under {@code key}, if this is a mapping with a scalar there. */
    default @Nullable String text(String key) {
        return get(key) instanceof Scalar scalar && !scalar.isNull() ? scalar.text() : null;
    }

    default boolean isNull() {
        return false;
    }

    /** A mapping's entries; none for anything else. */
    static Map<String, Entry> entriesOf(@Nullable DocumentNode node) {
        return node instanceof Mapping mapping ? mapping.entries() : Map.of();
    }

    /** A list's items; a lone value counts as a list of one. */
    static List<DocumentNode> itemsOf(@Nullable DocumentNode node) {
        if (node == null || node.isNull()) {
            return List.of();
        }
        return node instanceof Sequence sequence ? sequence.items() : List.of(node);
    }

    /** What a scalar is under YAML 1.2's core schema. */
    enum Type {
        TEXT,
        NUMBER,
        BOOLEAN,
        NULL
    }

    /** A single value. It keeps its source text, so that {@code 1.10} is not {@code 1.1}. */
    record Scalar(SourcePosition place, String text, Type type) implements DocumentNode {
        @Override
        public boolean isNull() {
            return type == Type.NULL;
        }
    }

    record Sequence(SourcePosition place, List<DocumentNode> items) implements DocumentNode {}

    record Mapping(SourcePosition place, Map<String, Entry> entries) implements DocumentNode {
        @Override
        public @Nullable DocumentNode get(String key) {
            Entry entry = entries.get(key);
            return entry == null ? null : entry.value();
        }
    }

    /** A key and its value. The position is the key's. */
    record Entry(SourcePosition place, String key, DocumentNode value) {}
}
