package dev.forewarn.engine.quality;

import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.Range;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The range in which a rule's count must lie.
 *
 * @param negated whether it must lie outside the range instead
 * @param percent whether the range is of a share, and not of the count itself
 */
record Threshold(Range range, boolean negated, boolean percent) {
    static final Threshold NONE = new Threshold(Range.ZERO, false, false);

    static Threshold of(QualityRule rule) {
        if (rule.expected().equals(Range.ALL)) {
            throw BadRuleException.mistake(
                    "it does not say what " + rule.subject() + " must be; add mustBe, mustBeLessThan or the like");
        }
        for (Range.Bound bound :
                Arrays.asList(rule.expected().lower(), rule.expected().upper())) {
            if (bound != null && RuleValues.number(bound.value()) == null) {
                throw BadRuleException.mistake("'" + bound.value() + "' is not a number");
            }
        }
        return new Threshold(rule.expected(), rule.negated(), rule.percent());
    }

    /** Whether one failure is already too many, so that each record can be judged alone. */
    boolean allowsNone() {
        Range counts = range.intersect(Range.atLeast("0", false));
        return !negated && (percent ? counts : counts.ofIntegers()).equals(Range.ZERO);
    }

    boolean admits(long count, long total) {
        String measure = measure(count, total).toPlainString();
        return range.contains(Range.between(measure, measure)) != negated;
    }

    /** Returns true if the count is already too high, so that the rule fails even though counting was incomplete. */
    boolean isExceededBy(long count, long total) {
        return !negated
                && !admits(count, total)
                && new Threshold(new Range(range.lower(), null), false, percent).admits(count, total);
    }

    BigDecimal measure(long count, long total) {
        return percent && total > 0
                ? BigDecimal.valueOf(count).movePointRight(2).divide(BigDecimal.valueOf(total), MathContext.DECIMAL128)
                : BigDecimal.valueOf(count);
    }

    String words() {
        Range.Bound lower = range.lower();
        Range.Bound upper = range.upper();
        String unit = percent ? "%" : "";
        List<String> parts = new ArrayList<>();
        if (lower != null) {
            parts.add((lower.equals(upper) ? lower.value() : lower.words(true)) + unit);
        }
        if (upper != null && !upper.equals(lower)) {
            parts.add(upper.words(false) + unit);
        }
        return (negated ? "anything but " : "") + String.join(" and ", parts);
    }
}
