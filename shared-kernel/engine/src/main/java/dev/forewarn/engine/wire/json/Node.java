package dev.forewarn.engine.wire.json;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A schema, free of drafts and references: the values that keep all its rules. Nodes may form cycles. */
final class Node {
    static final Node ANYTHING = of();
    static final Node NOTHING = of(new Rule.Types(Set.of()));

    private List<Rule> rules = List.of();

    static Node of(Rule... rules) {
        return of(List.of(rules));
    }

    static Node of(List<Rule> rules) {
        Node node = new Node();
        node.define(rules);
        return node;
    }

    static Node ofKind(Kind kind, Rule... rules) {
        return of(Stream.concat(Stream.of(new Rule.Types(Set.of(kind))), Stream.of(rules))
                .toList());
    }

    /** Only while a graph is being built: a node in a cycle must exist before its rules do. */
    void define(List<Rule> definition) {
        rules = List.copyOf(definition);
    }

    List<Rule> rules() {
        return rules;
    }
}
