package dev.forewarn.engine.wire.json;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The rules that one value must keep and break. */
record RuleAssumptions(Collection<Formula.Fact> all) {

    <R extends ValueRule> List<R> kept(Class<R> type) {
        return select(type, true);
    }

    <R extends ValueRule> List<R> broken(Class<R> type) {
        return select(type, false);
    }

    long minSize() {
        return kept(ValueRule.Size.class).stream()
                .mapToLong(ValueRule.Size::min)
                .max()
                .orElse(0);
    }

    long maxSize() {
        return kept(ValueRule.Size.class).stream()
                .mapToLong(ValueRule.Size::max)
                .min()
                .orElse(ValueRule.UNLIMITED);
    }

    boolean excludes(JsonNode value) {
        return all.stream()
                .anyMatch(fact -> !fact.kept()
                        && fact.rule() instanceof ValueRule.Values rule
                        && rule.values().contains(value));
    }

    private <R extends ValueRule> List<R> select(Class<R> type, boolean kept) {
        List<R> selected = new ArrayList<>();
        for (Formula.Fact fact : all) {
            if (fact.kept() == kept && type.isInstance(fact.rule())) {
                selected.add(type.cast(fact.rule()));
            }
        }
        return selected;
    }
}
