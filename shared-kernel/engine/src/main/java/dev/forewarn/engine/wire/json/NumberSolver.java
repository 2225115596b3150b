package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.StepBudget;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds a number, by exact decimal arithmetic, as near to zero and as round as the facts allow. */
final class NumberSolver {
    private static final BigDecimal HALF = new BigDecimal("0.5");

    private final RuleAssumptions facts;
    private final StepBudget budget;
    private final List<ValueRule.Bound> bounds;
    private final List<BigDecimal> steps = new ArrayList<>();
    private final List<BigDecimal> avoided = new ArrayList<>();
    private final Optional<BigDecimal> lowest;
    private final Optional<BigDecimal> highest;

    NumberSolver(RuleAssumptions facts, JsonKind kind, StepBudget budget) {
        this.facts = facts;
        this.budget = budget;
        this.bounds = facts.kept(ValueRule.Bound.class);
        this.lowest = bounds.stream()
                .filter(ValueRule.Bound::lower)
                .map(ValueRule.Bound::limit)
                .max(Comparator.naturalOrder());
        this.highest = bounds.stream()
                .filter(bound -> !bound.lower())
                .map(ValueRule.Bound::limit)
                .min(Comparator.naturalOrder());
        facts.kept(ValueRule.MultipleOf.class).forEach(rule -> steps.add(rule.step()));
        facts.broken(ValueRule.MultipleOf.class).forEach(rule -> avoided.add(rule.step()));
        (kind == JsonKind.INTEGER ? steps : avoided).add(BigDecimal.ONE);
    }

    static boolean divides(BigDecimal step, BigDecimal number) {
        int scale = Math.max(step.scale(), number.scale());
        return number.setScale(scale)
                        .unscaledValue()
                        .mod(step.setScale(scale).unscaledValue())
                        .signum()
                == 0;
    }

    SearchResult solve() {
        int width = lowest.isPresent() && highest.isPresent() ? highest.get().compareTo(lowest.get()) : 1;
        if (width <= 0) {
            return width == 0 ? test(lowest.orElseThrow()) : SearchResult.NONE;
        }
        if (!steps.isEmpty()) {
            return onGrid(steps.stream().reduce(NumberSolver::commonMultiple).orElseThrow());
        }
        // An open range holds infinitely many numbers, so some finer grid always has one.
        SearchResult answer = onGrid(HALF);
        for (int digits = 1; answer.isNone(); digits++) {
            answer = onGrid(BigDecimal.ONE.movePointLeft(digits));
        }
        return answer;
    }

    /** Walks outwards from the multiple of {@code step} that is nearest to zero. */
    private SearchResult onGrid(BigDecimal step) {
        budget.spend(10L + step.precision() + Math.abs(step.scale()));
        if (avoided.stream().anyMatch(other -> divides(other, step))) {
            return SearchResult.NONE;
        }
        Optional<BigDecimal> first =
                lowest.map(limit -> limit.divide(step, 0, RoundingMode.CEILING).multiply(step));
        Optional<BigDecimal> last =
                highest.map(limit -> limit.divide(step, 0, RoundingMode.FLOOR).multiply(step));
        BigDecimal up = first.orElse(BigDecimal.ZERO).max(BigDecimal.ZERO);
        BigDecimal down = last.orElse(step.negate()).min(step.negate());
        while (true) {
            boolean rising = last.isEmpty() || up.compareTo(last.get()) <= 0;
            boolean falling = first.isEmpty() || down.compareTo(first.get()) >= 0;
            SearchResult answer = rising ? test(up) : SearchResult.NONE;
            answer = answer.isNone() && falling ? test(down) : answer;
            if (!answer.isNone() || !(rising || falling)) {
                return answer;
            }
            up = up.add(step);
            down = down.subtract(step);
        }
    }

    private SearchResult test(BigDecimal number) {
        budget.spend(5L + number.precision());
        boolean fits = bounds.stream().allMatch(bound -> bound.admits(number))
                && steps.stream().allMatch(step -> divides(step, number))
                && avoided.stream().noneMatch(step -> divides(step, number))
                && !facts.excludes(JsonText.number(number));
        return fits ? SearchResult.found(JsonText.number(number)) : SearchResult.NONE;
    }

    private static BigDecimal commonMultiple(BigDecimal one, BigDecimal other) {
        int scale = Math.max(one.scale(), other.scale());
        BigInteger a = one.setScale(scale).unscaledValue();
        BigInteger b = other.setScale(scale).unscaledValue();
        return new BigDecimal(a.divide(a.gcd(b)).multiply(b), scale);
    }
}
