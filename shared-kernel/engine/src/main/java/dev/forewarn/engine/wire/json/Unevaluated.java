package dev.forewarn.engine.wire.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Rewrites {@code unevaluatedProperties} and {@code unevaluatedItems} as rules that need no annotations. */
final class Unevaluated {
    private static final int MAX_COMBINATIONS = 16;

    /** Rewriting is quadratic at worst, and happens outside any comparison. What is past this is left to the validator. */
    private int allowance = 100_000;

    private final Map<Node, Node> properties = new LinkedHashMap<>();
    private final Map<Node, Node> items = new LinkedHashMap<>();
    private final Set<Node> allProperties = new HashSet<>();
    private final Set<Node> allItems = new HashSet<>();
    private final Set<Node> containing = new HashSet<>();

    void properties(Node owner, Node schema) {
        properties.put(owner, schema);
    }

    void items(Node owner, Node schema) {
        items.put(owner, schema);
    }

    void coversAllProperties(Node owner) {
        allProperties.add(owner);
    }

    void coversContainedItems(Node owner) {
        containing.add(owner);
    }

    void coversAllItems(Node owner) {
        allItems.add(owner);
    }

    /** All are worked out before any is added, since a rewritten rule evaluates nothing of its own. */
    void resolve() {
        Map<Node, List<Rule>> added = new LinkedHashMap<>();
        properties.forEach((owner, schema) -> added.computeIfAbsent(owner, key -> new ArrayList<>(owner.rules()))
                .add(around(owner)
                        .flatMap(around -> forProperties(owner, schema, around))
                        .orElse(new Rule.Opaque("unevaluatedProperties", owner))));
        items.forEach((owner, schema) -> added.computeIfAbsent(owner, key -> new ArrayList<>(owner.rules()))
                .add(around(owner)
                        .flatMap(around -> forItems(owner, schema, around))
                        .orElse(new Rule.Opaque("unevaluatedItems", owner))));
        added.forEach(Node::define);
    }

    private Optional<List<Applicable>> around(Node owner) {
        if (allowance < 0) {
            return Optional.empty();
        }
        Optional<List<Applicable>> around = Applicable.from(List.of(new Applicable(owner, List.of())));
        allowance -= around.map(all -> all.stream().mapToInt(Applicable::weight).sum())
                .orElse(Applicable.LIMIT);
        return around.filter(all -> all.stream()
                .flatMap(each -> each.rules(Rule.Opaque.class))
                .findAny()
                .isEmpty());
    }

    private Optional<Rule> forProperties(Node owner, Node schema, List<Applicable> around) {
        Map<String, List<Applicable>> declaring = new LinkedHashMap<>();
        around.forEach(each -> each.rules(Rule.Members.class)
                .flatMap(members -> members.named().keySet().stream())
                .forEach(name -> declaring
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .add(each)));
        Stream<Node> covered = around.stream()
                .filter(each -> allProperties.contains(each.node())
                        || (each.node() != owner && properties.containsKey(each.node())))
                .map(Applicable::guard);
        return combinations(around, each -> patterns(each).findAny().isPresent())
                .map(combinations -> combinations.stream().map(taken -> leftOverProperties(schema, declaring, taken)))
                .map(ways -> new Rule.AnyOf(Stream.concat(covered, ways).toList()));
    }

    /** The branches {@code taken} hold, and what neither their patterns nor a declaration covers satisfies the schema. */
    private static Node leftOverProperties(
            Node schema, Map<String, List<Applicable>> declaring, List<Applicable> taken) {
        List<Rule> rules = new ArrayList<>(
                List.of(new Rule.AllOf(taken.stream().map(Applicable::guard).toList())));
        Map<String, Node> patterned = new LinkedHashMap<>();
        taken.stream().flatMap(Unevaluated::patterns).forEach(pattern -> patterned.put(pattern, Node.ANYTHING));
        Map<String, Node> named = new LinkedHashMap<>();
        declaring.forEach((name, schemas) -> {
            named.put(name, Node.ANYTHING);
            if (schemas.stream().noneMatch(Applicable::isCertain)) {
                List<Node> excuses =
                        new ArrayList<>(schemas.stream().map(Applicable::guard).toList());
                excuses.add(Node.of(new Rule.Members(Map.of(name, schema), Map.of(), Node.ANYTHING)));
                patterned.keySet().forEach(pattern -> excuses.add(nameMatches(name, pattern)));
                rules.add(new Rule.AnyOf(excuses));
            }
        });
        rules.add(new Rule.Members(named, patterned, schema));
        return Node.of(rules);
    }

    private static Stream<String> patterns(Applicable each) {
        return each.rules(Rule.Members.class).flatMap(members -> members.patterned().keySet().stream());
    }

    /** Holds for an object with this property exactly if the name matches the pattern. */
    private static Node nameMatches(String name, String pattern) {
        Node other = Node.of(new Rule.Not(Node.of(new Rule.Values(Set.of(JsonText.string(name))))));
        return Node.of(new Rule.Names(Node.of(new Rule.AnyOf(List.of(other, Node.of(new Rule.Matches(pattern)))))));
    }

    private Optional<Rule> forItems(Node owner, Node schema, List<Applicable> around) {
        List<Node> ways = new ArrayList<>();
        around.stream()
                .filter(each ->
                        allItems.contains(each.node()) || (each.node() != owner && items.containsKey(each.node())))
                .forEach(each -> ways.add(each.guard()));
        return combinations(around, each -> containing.contains(each.node())).map(combinations -> {
            for (List<Applicable> taken : combinations) {
                Stream<Node> contained = taken.stream()
                        .flatMap(each -> each.rules(Rule.Contains.class))
                        .map(Rule.Contains::schema);
                Node rest = Node.of(new Rule.AnyOf(
                        Stream.concat(Stream.of(schema), contained).toList()));
                Rule guard =
                        new Rule.AllOf(taken.stream().map(Applicable::guard).toList());
                ways.add(Node.of(guard, new Rule.Items(List.of(), rest)));
                around.forEach(each -> each.rules(Rule.Items.class)
                        .forEach(tuple -> ways.add(Node.of(
                                guard,
                                new Rule.AllOf(each.guards()),
                                new Rule.Items(
                                        Collections.nCopies(tuple.prefix().size(), Node.ANYTHING), rest)))));
            }
            return new Rule.AnyOf(ways);
        });
    }

    /** Each set of the relevant schemas that can apply together, unless there are too many. */
    private static Optional<List<List<Applicable>>> combinations(
            List<Applicable> around, Predicate<Applicable> relevant) {
        List<List<Applicable>> sets = new ArrayList<>();
        sets.add(around.stream().filter(relevant).filter(Applicable::isCertain).toList());
        for (Applicable branch : around.stream()
                .filter(relevant)
                .filter(each -> !each.isCertain())
                .toList()) {
            List.copyOf(sets)
                    .forEach(set -> sets.add(
                            Stream.concat(set.stream(), Stream.of(branch)).toList()));
            if (sets.size() > MAX_COMBINATIONS) {
                return Optional.empty();
            }
        }
        return Optional.of(sets);
    }
}
