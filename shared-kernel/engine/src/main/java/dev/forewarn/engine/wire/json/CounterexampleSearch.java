package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.StepBudget;
import dev.forewarn.engine.wire.json.Formula.Claim;
import dev.forewarn.engine.wire.json.pattern.PatternCache;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a value that is valid for some schemas and invalid for others, or shows that there is none. One schema's
 * documents lie within another's exactly if no value is valid for the first and invalid for the second.
 */
final class CounterexampleSearch {
    private static final int MAX_DEPTH = 120;

    final StepBudget budget;
    final PatternCache patterns;
    final Evaluator evaluator;
    private final EqualNodes equalNodes;
    private final Map<JsonKind, FormulaBuilder> formulaBuilders = new EnumMap<>(JsonKind.class);
    private final Map<Set<Claim>, SearchResult> answers = new HashMap<>();
    private final Set<Set<Claim>> open = new HashSet<>();
    private final Set<Set<Claim>> assumedEmpty = new HashSet<>();
    private final List<Set<Claim>> provedEmpty = new ArrayList<>();

    CounterexampleSearch(PatternCache patterns, StepBudget budget) {
        this.budget = budget;
        this.patterns = patterns;
        this.evaluator = new Evaluator(patterns, budget);
        this.equalNodes = new EqualNodes(budget);
    }

    /**
     * A goal that recurs inside itself is assumed to have no value, since a smallest value never holds another for the
     * same goal. If the goal turns out to have a value, the proofs that relied on the assumption are withdrawn.
     */
    SearchResult find(Collection<Claim> claims) {
        budget.spend(5L + claims.size());
        Set<Claim> goal = new LinkedHashSet<>();
        claims.forEach(claim -> goal.add(canonical(claim)));
        goal.removeIf(claim -> claim.valid() && claim.schema().rules().isEmpty());
        if (goal.stream().anyMatch(claim -> claim.schema().rules().isEmpty() || goal.contains(claim.opposite()))) {
            return SearchResult.NONE;
        }
        SearchResult known = answers.get(goal);
        if (known != null) {
            return known;
        }
        if (open.contains(goal)) {
            assumedEmpty.add(goal);
            return SearchResult.NONE;
        }
        return open.size() < MAX_DEPTH
                ? solve(goal)
                : SearchResult.unknown("nesting deeper than " + MAX_DEPTH + " levels");
    }

    private SearchResult solve(Set<Claim> goal) {
        budget.spend(50 + 10L * goal.size());
        int proofs = provedEmpty.size();
        open.add(goal);
        SearchResult answer = SearchResult.first(List.of(JsonKind.values()), kind -> {
            SearchBranch start = new SearchBranch(this, kind);
            return start.assume(new Formula.All(List.copyOf(goal))) ? start.explore() : SearchResult.NONE;
        });
        open.remove(goal);
        if (assumedEmpty.remove(goal) && !answer.isNone()) {
            List<Set<Claim>> withdrawn = provedEmpty.subList(proofs, provedEmpty.size());
            withdrawn.forEach(answers::remove);
            withdrawn.clear();
        }
        if (answer.isNone()) {
            provedEmpty.add(goal);
        }
        answers.put(goal, answer);
        return answer;
    }

    Claim canonical(Claim claim) {
        return new Claim(equalNodes.representative(claim.schema()), claim.valid());
    }

    Formula unfold(Claim claim, JsonKind kind) {
        return formulaBuilders
                .computeIfAbsent(kind, unused -> new FormulaBuilder(kind, budget))
                .of(claim);
    }
}
