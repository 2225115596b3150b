package dev.forewarn.engine.wire.json;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A schema, free of drafts and references: the values that keep all its rules. Nodes may form cycles. */
final class SchemaNode {
    static final SchemaNode ANYTHING = of();
    static final SchemaNode NOTHING = of(new ValueRule.Types(Set.of()));

    private List<ValueRule> rules = List.of();

    static SchemaNode of(ValueRule... rules) {
        return of(List.of(rules));
    }

    static SchemaNode of(List<ValueRule> rules) {
        SchemaNode node = new SchemaNode();
        node.define(rules);
        return node;
    }

    static SchemaNode ofKind(JsonKind kind, ValueRule... rules) {
        return of(Stream.concat(Stream.of(new ValueRule.Types(Set.of(kind))), Stream.of(rules))
                .toList());
    }

    /** Call this only while building a graph. It exists because a node in a cycle is needed before its rules are known. */
    void define(List<ValueRule> definition) {
        rules = List.copyOf(definition);
    }

    List<ValueRule> rules() {
        return rules;
    }
}
