package dev.forewarn.engine.wire.json;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A schema that applies to the same value as another, by way of {@code allOf}, {@code $ref} and the like.
 *
 * @param guards the branches that the value must satisfy for this schema to count; none if it always does
 */
record Applicable(Node node, List<Node> guards) {
    static final int LIMIT = 5_000;

    /** The schemas themselves and all that they apply in place, or nothing if there are too many. */
    static Optional<List<Applicable>> from(List<Applicable> start) {
        Set<Applicable> found = new LinkedHashSet<>(start);
        Deque<Applicable> queue = new ArrayDeque<>(start);
        while (!queue.isEmpty() && found.size() <= LIMIT) {
            Applicable next = queue.remove();
            next.node.rules().stream().flatMap(next::through).filter(found::add).forEach(queue::add);
        }
        return queue.isEmpty() ? Optional.of(List.copyOf(found)) : Optional.empty();
    }

    int weight() {
        return 1
                + guards.size()
                + rules(Rule.Members.class)
                        .mapToInt(members -> members.named().size())
                        .sum();
    }

    boolean isCertain() {
        return guards.isEmpty();
    }

    Node guard() {
        return Node.of(new Rule.AllOf(guards));
    }

    <R extends Rule> Stream<R> rules(Class<R> type) {
        return node.rules().stream().filter(type::isInstance).map(type::cast);
    }

    private Stream<Applicable> through(Rule rule) {
        if (rule instanceof Rule.AllOf) {
            return rule.children().stream().map(child -> new Applicable(child, guards));
        }
        if (rule instanceof Rule.AnyOf || rule instanceof Rule.OneOf) {
            return rule.children().stream().map(child -> guarded(child, child));
        }
        if (rule instanceof Rule.Conditional choice) {
            return Stream.of(
                    guarded(choice.condition(), choice.condition()),
                    guarded(choice.then(), choice.condition()),
                    guarded(choice.otherwise(), Node.of(new Rule.Not(choice.condition()))));
        }
        return Stream.of();
    }

    private Applicable guarded(Node child, Node guard) {
        return new Applicable(
                child, Stream.concat(guards.stream(), Stream.of(guard)).toList());
    }
}
