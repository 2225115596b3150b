package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The lenient policy as a schema: the documents that hold, at every depth, only properties that the writer declares. A
 * property is declared by {@code properties}, {@code patternProperties}, {@code required} or a schema in {@code
 * additionalProperties}; within a branch, it is declared for the documents that take that branch.
 */
final class DeclaredProperties {
    private final Budget budget;
    private final Map<Set<Node>, Node> made = new HashMap<>();
    private final Deque<Runnable> queue = new ArrayDeque<>();

    private DeclaredProperties(Budget budget) {
        this.budget = budget;
    }

    static Node of(Node writer, Budget budget) {
        DeclaredProperties declared = new DeclaredProperties(budget);
        Node root = declared.at(Stream.of(writer));
        while (!declared.queue.isEmpty()) {
            declared.queue.remove().run();
        }
        return root;
    }

    /** For a value to which some of these schemas apply. */
    private Node at(Stream<Node> schemas) {
        Set<Node> key =
                schemas.filter(DeclaredProperties::mayDeclare).collect(Collectors.toCollection(LinkedHashSet::new));
        budget.spend(5L + key.size());
        return made.computeIfAbsent(key, unused -> {
            Node node = new Node();
            queue.add(() -> Applicable.from(key.stream()
                            .map(schema -> new Applicable(schema, List.of()))
                            .toList())
                    .ifPresent(around -> node.define(rules(around))));
            return node;
        });
    }

    private static boolean mayDeclare(Node schema) {
        return schema.rules().stream()
                .anyMatch(rule -> !(rule instanceof Rule.Types
                        || rule instanceof Rule.OnStrings
                        || rule instanceof Rule.OnNumbers));
    }

    private List<Rule> rules(List<Applicable> around) {
        budget.spend(50L * around.size()
                + 10L * around.stream().mapToInt(Applicable::weight).sum());
        boolean unclear = all(around, Rule.Opaque.class).findAny().isPresent()
                || all(around, Rule.Values.class)
                        .flatMap(rule -> rule.values().stream())
                        .anyMatch(JsonNode::isContainer);
        if (unclear) {
            return List.of();
        }
        List<Rule> rules = new ArrayList<>(objects(around));
        List<Rule.Items> tuples = all(around, Rule.Items.class).toList();
        int length =
                tuples.stream().mapToInt(tuple -> tuple.prefix().size()).max().orElse(0);
        IntFunction<Node> item = index -> at(Stream.concat(
                tuples.stream().map(tuple -> tuple.at(index)),
                all(around, Rule.Contains.class).map(Rule.Contains::schema)));
        rules.add(new Rule.Items(IntStream.range(0, length).mapToObj(item).toList(), item.apply(length)));
        return rules;
    }

    private List<Rule> objects(List<Applicable> around) {
        Map<String, List<Applicable>> declaring = new LinkedHashMap<>();
        for (Applicable each : around) {
            Stream.concat(
                            each.rules(Rule.Members.class).flatMap(rule -> rule.named().keySet().stream()),
                            each.rules(Rule.Required.class).flatMap(rule -> rule.names().stream()))
                    .forEach(name -> declaring
                            .computeIfAbsent(name, key -> new ArrayList<>())
                            .add(each));
        }
        List<Rule.Members> members = all(around, Rule.Members.class).toList();
        List<Node> unnamed = members.stream()
                .flatMap(rule -> Stream.concat(rule.patterned().values().stream(), Stream.of(rule.others())))
                .toList();
        boolean map = members.stream()
                        .map(Rule.Members::others)
                        .anyMatch(others ->
                                others != Node.NOTHING && !others.rules().isEmpty())
                || all(around, Rule.Names.class).findAny().isPresent()
                || all(around, Rule.Size.class)
                        .anyMatch(size -> size.of() == Kind.OBJECT && size.min() > declaring.size());
        Map<String, Node> patterned = new LinkedHashMap<>();
        members.forEach(rule -> rule.patterned()
                .keySet()
                .forEach(
                        pattern -> patterned.put(pattern, declaring.isEmpty() ? at(unnamed.stream()) : Node.ANYTHING)));

        List<Rule> rules = new ArrayList<>();
        Map<String, Node> named = new LinkedHashMap<>();
        declaring.forEach((name, schemas) -> {
            budget.spend(unnamed.size());
            Stream<Node> own = schemas.stream()
                    .flatMap(each -> each.rules(Rule.Members.class))
                    .flatMap(rule -> Stream.ofNullable(rule.named().get(name)));
            named.put(name, at(Stream.concat(own, unnamed.stream())));
            if (!map && patterned.isEmpty() && schemas.stream().noneMatch(Applicable::isCertain)) {
                Node absent = Node.of(new Rule.Members(Map.of(name, Node.NOTHING), Map.of(), Node.ANYTHING));
                rules.add(new Rule.AnyOf(
                        Stream.concat(Stream.of(absent), schemas.stream().map(Applicable::guard))
                                .toList()));
            }
        });
        rules.add(new Rule.Members(named, patterned, map ? at(unnamed.stream()) : Node.NOTHING));
        return rules;
    }

    private static <R extends Rule> Stream<R> all(List<Applicable> around, Class<R> type) {
        return around.stream().flatMap(each -> each.rules(type));
    }
}
