package dev.forewarn.engine.wire.json;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The rules that one value must keep and break. */
record Facts(Collection<Formula.Fact> all) {

    <R extends Rule> List<R> kept(Class<R> type) {
        return select(type, true);
    }

    <R extends Rule> List<R> broken(Class<R> type) {
        return select(type, false);
    }

    long minSize() {
        return kept(Rule.Size.class).stream().mapToLong(Rule.Size::min).max().orElse(0);
    }

    long maxSize() {
        return kept(Rule.Size.class).stream().mapToLong(Rule.Size::max).min().orElse(Rule.UNLIMITED);
    }

    boolean excludes(JsonNode value) {
        return all.stream()
                .anyMatch(fact -> !fact.kept()
                        && fact.rule() instanceof Rule.Values rule
                        && rule.values().contains(value));
    }

    private <R extends Rule> List<R> select(Class<R> type, boolean kept) {
        List<R> selected = new ArrayList<>();
        for (Formula.Fact fact : all) {
            if (fact.kept() == kept && type.isInstance(fact.rule())) {
                selected.add(type.cast(fact.rule()));
            }
        }
        return selected;
    }
}
