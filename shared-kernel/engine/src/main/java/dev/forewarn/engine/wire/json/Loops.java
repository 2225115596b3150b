package dev.forewarn.engine.wire.json;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds a schema that applies itself to the same value again, which gives it no meaning. */
final class Loops {

    private record Visit(Node node, Iterator<Node> remaining) {
        Visit(Node node) {
            this(
                    node,
                    node.rules().stream()
                            .filter(Rule.InPlace.class::isInstance)
                            .flatMap(rule -> rule.children().stream())
                            .toList()
                            .iterator());
        }
    }

    private Loops() {}

    static Optional<Node> find(Collection<Node> nodes) {
        Set<Node> seen = new HashSet<>();
        Set<Node> open = new HashSet<>();
        Deque<Visit> path = new ArrayDeque<>(List.of(new Visit(new Node(), nodes.iterator())));
        while (!path.isEmpty()) {
            if (!path.element().remaining().hasNext()) {
                open.remove(path.pop().node());
                continue;
            }
            Node next = path.element().remaining().next();
            if (open.contains(next)) {
                return Optional.of(next);
            }
            if (seen.add(next)) {
                open.add(next);
                path.push(new Visit(next));
            }
        }
        return Optional.empty();
    }
}
