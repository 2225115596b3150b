package dev.forewarn.engine.read;

import dev.forewarn.engine.document.Node;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Gives the parts of a JSON Schema that are not fields a text by which they can be compared. */
final class SchemaTexts {
    private static final Set<String> ANNOTATIONS = Set.of("description", "title", "$comment", "examples");

    private final Intake intake;
    private final References references;

    SchemaTexts(Intake intake, References references) {
        this.intake = intake;
        this.references = references;
    }

    /** A schema as canonical JSON without annotations, and with its references replaced by what they point to. */
    String of(Node schema) {
        return intake.json(inline(schema, Collections.newSetFromMap(new IdentityHashMap<>())));
    }

    private Node inline(Node node, Set<Node> met) {
        intake.charge(node.place(), 32);
        if (node instanceof Node.Sequence list) {
            return new Node.Sequence(
                    node.place(),
                    list.items().stream()
                            .map(item -> intake.nested(node.place(), () -> inline(item, met)))
                            .toList());
        }
        Map<String, Node.Entry> entries = new HashMap<>();
        for (Node.Entry entry : new TreeMap<>(Node.entriesOf(node)).values()) {
            Node target = entry.key().equals("$ref") && entry.value() instanceof Node.Scalar ref
                    ? references.follow(ref)
                    : null;
            Node value = target != null && met.add(target) ? target : entry.value();
            if (!ANNOTATIONS.contains(entry.key()) || value instanceof Node.Mapping) {
                Node inlined = intake.nested(node.place(), () -> inline(value, met));
                entries.put(entry.key(), new Node.Entry(entry.place(), entry.key(), inlined));
            }
        }
        return node instanceof Node.Scalar ? node : new Node.Mapping(node.place(), entries);
    }
}
