package dev.forewarn.engine.wire.json;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.wire.json.Formula.Claim;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The names that an object's properties can have: those that some rule mentions, and all others, in families whose
 * members no rule can tell apart.
 */
final class PropertyNames {
    private final CounterexampleSearch search;
    private final Set<String> mentioned = new LinkedHashSet<>();
    private final List<Claim> everyName = new ArrayList<>();
    private final Map<String, SchemaNode> patterns = new LinkedHashMap<>();
    private final List<SchemaNode> tests = new ArrayList<>();
    private @Nullable List<Family> families;

    /** The unmentioned names that pass and fail the same tests. */
    record Family(List<Claim> claims, Set<String> matched) {}

    PropertyNames(RuleAssumptions facts, CounterexampleSearch search) {
        this.search = search;
        everyName.add(Claim.valid(SchemaNode.ofKind(JsonKind.STRING)));
        for (Formula.Fact fact : facts.all()) {
            if (fact.rule() instanceof ValueRule.Members members) {
                mentioned.addAll(members.named().keySet());
                members.patterned()
                        .keySet()
                        .forEach(pattern ->
                                patterns.putIfAbsent(pattern, SchemaNode.of(new ValueRule.Matches(pattern))));
                search.budget.spend(members.named().size());
            } else if (fact.rule() instanceof ValueRule.Required required) {
                mentioned.addAll(required.names());
                search.budget.spend(required.names().size());
            } else if (fact.rule() instanceof ValueRule.Names names && fact.kept()) {
                everyName.add(Claim.valid(names.schema()));
            } else if (fact.rule() instanceof ValueRule.Names names) {
                tests.add(names.schema());
            }
        }
        tests.addAll(patterns.values());
    }

    Set<String> mentioned() {
        return mentioned;
    }

    ThreeValued allows(String name) {
        return ThreeValued.all(everyName, claim -> search.evaluator.holds(claim, JsonText.string(name)));
    }

    List<Family> families() {
        if (families == null) {
            List<List<Claim>> sorted = List.of(everyName);
            for (SchemaNode test : tests) {
                search.budget.workOn("patternProperties");
                sorted = sorted.stream()
                        .flatMap(
                                claims -> Stream.of(with(claims, Claim.invalid(test)), with(claims, Claim.valid(test))))
                        .filter(claims -> !search.find(claims).isNone())
                        .toList();
            }
            families = sorted.stream().map(this::family).toList();
        }
        return families;
    }

    SearchResult fresh(Family family, Set<String> used) {
        JsonNode plain = JsonText.string(used.contains("extra") ? "extra" + used.size() : "extra");
        boolean free = !mentioned.contains(plain.stringValue()) && !used.contains(plain.stringValue());
        if (free
                && ThreeValued.all(family.claims(), claim -> search.evaluator.holds(claim, plain)) == ThreeValued.YES) {
            return SearchResult.found(plain);
        }
        Set<JsonNode> taken = Stream.concat(mentioned.stream(), used.stream())
                .map(JsonText::string)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return search.find(with(family.claims(), Claim.invalid(SchemaNode.of(new ValueRule.Values(taken)))));
    }

    private Family family(List<Claim> claims) {
        Set<String> matched = new HashSet<>(patterns.keySet());
        matched.removeIf(pattern -> !claims.contains(Claim.valid(requireNonNull(patterns.get(pattern)))));
        return new Family(claims, matched);
    }

    private static List<Claim> with(List<Claim> claims, Claim more) {
        return Stream.concat(claims.stream(), Stream.of(more)).toList();
    }
}
