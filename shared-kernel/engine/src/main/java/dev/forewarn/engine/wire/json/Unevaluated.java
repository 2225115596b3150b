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

    /** Rewriting can be quadratic and has no step budget, so past this much work the keywords are left to the validator. */
    private int allowance = 100_000;

    private final Map<SchemaNode, SchemaNode> properties = new LinkedHashMap<>();
    private final Map<SchemaNode, SchemaNode> items = new LinkedHashMap<>();
    private final Set<SchemaNode> allProperties = new HashSet<>();
    private final Set<SchemaNode> allItems = new HashSet<>();
    private final Set<SchemaNode> containing = new HashSet<>();

    void properties(SchemaNode owner, SchemaNode schema) {
        properties.put(owner, schema);
    }

    void items(SchemaNode owner, SchemaNode schema) {
        items.put(owner, schema);
    }

    void coversAllProperties(SchemaNode owner) {
        allProperties.add(owner);
    }

    void coversContainedItems(SchemaNode owner) {
        containing.add(owner);
    }

    void coversAllItems(SchemaNode owner) {
        allItems.add(owner);
    }

    /** Computes all rewritten rules before adding any, so that none is mistaken for a rule that evaluates properties. */
    void resolve() {
        Map<SchemaNode, List<ValueRule>> added = new LinkedHashMap<>();
        properties.forEach((owner, schema) -> added.computeIfAbsent(owner, key -> new ArrayList<>(owner.rules()))
                .add(around(owner)
                        .flatMap(around -> forProperties(owner, schema, around))
                        .orElse(new ValueRule.Opaque("unevaluatedProperties", owner))));
        items.forEach((owner, schema) -> added.computeIfAbsent(owner, key -> new ArrayList<>(owner.rules()))
                .add(around(owner)
                        .flatMap(around -> forItems(owner, schema, around))
                        .orElse(new ValueRule.Opaque("unevaluatedItems", owner))));
        added.forEach(SchemaNode::define);
    }

    private Optional<List<AppliedSchema>> around(SchemaNode owner) {
        if (allowance < 0) {
            return Optional.empty();
        }
        Optional<List<AppliedSchema>> around = AppliedSchema.from(List.of(new AppliedSchema(owner, List.of())));
        allowance -= around.map(
                        all -> all.stream().mapToInt(AppliedSchema::weight).sum())
                .orElse(AppliedSchema.LIMIT);
        return around.filter(all -> all.stream()
                .flatMap(each -> each.rules(ValueRule.Opaque.class))
                .findAny()
                .isEmpty());
    }

    private Optional<ValueRule> forProperties(SchemaNode owner, SchemaNode schema, List<AppliedSchema> around) {
        Map<String, List<AppliedSchema>> declaring = new LinkedHashMap<>();
        around.forEach(each -> each.rules(ValueRule.Members.class)
                .flatMap(members -> members.named().keySet().stream())
                .forEach(name -> declaring
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .add(each)));
        Stream<SchemaNode> covered = around.stream()
                .filter(each -> allProperties.contains(each.node())
                        || (each.node() != owner && properties.containsKey(each.node())))
                .map(AppliedSchema::guard);
        return combinations(around, each -> patterns(each).findAny().isPresent())
                .map(combinations -> combinations.stream().map(taken -> leftOverProperties(schema, declaring, taken)))
                .map(ways -> new ValueRule.AnyOf(Stream.concat(covered, ways).toList()));
    }

    /** Returns the schema for when the branches {@code taken} hold: properties that they do not cover must satisfy {@code schema}. */
    private static SchemaNode leftOverProperties(
            SchemaNode schema, Map<String, List<AppliedSchema>> declaring, List<AppliedSchema> taken) {
        List<ValueRule> rules = new ArrayList<>(List.of(
                new ValueRule.AllOf(taken.stream().map(AppliedSchema::guard).toList())));
        Map<String, SchemaNode> patterned = new LinkedHashMap<>();
        taken.stream().flatMap(Unevaluated::patterns).forEach(pattern -> patterned.put(pattern, SchemaNode.ANYTHING));
        Map<String, SchemaNode> named = new LinkedHashMap<>();
        declaring.forEach((name, schemas) -> {
            named.put(name, SchemaNode.ANYTHING);
            if (schemas.stream().noneMatch(AppliedSchema::isCertain)) {
                List<SchemaNode> alternatives = new ArrayList<>(
                        schemas.stream().map(AppliedSchema::guard).toList());
                alternatives.add(
                        SchemaNode.of(new ValueRule.Members(Map.of(name, schema), Map.of(), SchemaNode.ANYTHING)));
                patterned.keySet().forEach(pattern -> alternatives.add(nameMatches(name, pattern)));
                rules.add(new ValueRule.AnyOf(alternatives));
            }
        });
        rules.add(new ValueRule.Members(named, patterned, schema));
        return SchemaNode.of(rules);
    }

    private static Stream<String> patterns(AppliedSchema each) {
        return each.rules(ValueRule.Members.class).flatMap(members -> members.patterned().keySet().stream());
    }

    /** Holds for an object with this property exactly if the name matches the pattern. */
    private static SchemaNode nameMatches(String name, String pattern) {
        SchemaNode other =
                SchemaNode.of(new ValueRule.Not(SchemaNode.of(new ValueRule.Values(Set.of(JsonText.string(name))))));
        return SchemaNode.of(new ValueRule.Names(
                SchemaNode.of(new ValueRule.AnyOf(List.of(other, SchemaNode.of(new ValueRule.Matches(pattern)))))));
    }

    private Optional<ValueRule> forItems(SchemaNode owner, SchemaNode schema, List<AppliedSchema> around) {
        List<SchemaNode> ways = new ArrayList<>();
        around.stream()
                .filter(each ->
                        allItems.contains(each.node()) || (each.node() != owner && items.containsKey(each.node())))
                .forEach(each -> ways.add(each.guard()));
        return combinations(around, each -> containing.contains(each.node())).map(combinations -> {
            for (List<AppliedSchema> taken : combinations) {
                Stream<SchemaNode> contained = taken.stream()
                        .flatMap(each -> each.rules(ValueRule.Contains.class))
                        .map(ValueRule.Contains::schema);
                SchemaNode rest = SchemaNode.of(new ValueRule.AnyOf(
                        Stream.concat(Stream.of(schema), contained).toList()));
                ValueRule guard = new ValueRule.AllOf(
                        taken.stream().map(AppliedSchema::guard).toList());
                ways.add(SchemaNode.of(guard, new ValueRule.Items(List.of(), rest)));
                around.forEach(each -> each.rules(ValueRule.Items.class)
                        .forEach(tuple -> ways.add(SchemaNode.of(
                                guard,
                                new ValueRule.AllOf(each.guards()),
                                new ValueRule.Items(
                                        Collections.nCopies(tuple.prefix().size(), SchemaNode.ANYTHING), rest)))));
            }
            return new ValueRule.AnyOf(ways);
        });
    }

    /** Each set of the relevant schemas that can apply together, unless there are too many. */
    private static Optional<List<List<AppliedSchema>>> combinations(
            List<AppliedSchema> around, Predicate<AppliedSchema> relevant) {
        List<List<AppliedSchema>> sets = new ArrayList<>();
        sets.add(around.stream()
                .filter(relevant)
                .filter(AppliedSchema::isCertain)
                .toList());
        for (AppliedSchema branch : around.stream()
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
