package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.document.SourcePosition;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.quality.RuleLint;
import java.util.IdentityHashMap;

/** Remembers where each quality rule was written, since a rule can be compiled only once its whole model is read. */
final class RulePositions {
    /** Compiling is much slower than reading, and a server reads untrusted files, so only this many are checked. */
    private static final int MOST_EXPRESSIONS = 2_000;

    private final IdentityHashMap<QualityRule, SourcePosition> places = new IdentityHashMap<>();
    private int expressions;

    QualityRule at(SourcePosition place, QualityRule rule) {
        places.put(rule, place);
        return rule;
    }

    /** Reports mistakes in rules as warnings, since the rest of the contract is usable and the rule is listed as not run. */
    void lint(DataContract contract, ReadingContext context) {
        if (!places.isEmpty()) {
            RuleLint.check(
                    contract,
                    rule -> places.containsKey(rule) && context.takesWarnings() && isWithinLimit(rule, context),
                    (rule, mistake) -> context.warn(requireNonNull(places.get(rule)), mistake));
        }
    }

    private boolean isWithinLimit(QualityRule rule, ReadingContext context) {
        if (rule.form() != QualityRule.Form.EXPRESSION && !rule.subject().equalsIgnoreCase("cel")) {
            return true;
        }
        if (expressions++ == MOST_EXPRESSIONS) {
            context.warn(
                    requireNonNull(places.get(rule)),
                    "only the first " + MOST_EXPRESSIONS + " expressions are checked for mistakes");
        }
        return expressions <= MOST_EXPRESSIONS;
    }
}
