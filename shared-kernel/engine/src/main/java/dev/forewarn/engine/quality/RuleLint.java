package dev.forewarn.engine.quality;

import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.wording.Spelling;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Finds the quality rules that cannot run because of a mistake in them. */
public final class RuleLint {
    private final Predicate<QualityRule> wanted;
    private final BiConsumer<QualityRule, String> mistakes;

    private RuleLint(Predicate<QualityRule> wanted, BiConsumer<QualityRule, String> mistakes) {
        this.wanted = wanted;
        this.mistakes = mistakes;
    }

    /** @param wanted tells which rules to check; it is asked before each one is compiled */
    public static void check(
            DataContract contract, Predicate<QualityRule> wanted, BiConsumer<QualityRule, String> mistakes) {
        RuleLint lint = new RuleLint(wanted, mistakes);
        for (Model model : contract.models()) {
            RuleScope scope = RuleScope.of(contract, model);
            lint.visit(scope);
            if (contract.models().size() == 1) {
                contract.rules().forEach(rule -> lint.check(rule, scope));
            }
        }
    }

    private void visit(RuleScope scope) {
        scope.field().rules().forEach(rule -> check(rule, scope));
        scope.field().children().forEach(child -> visit(scope.inside(child)));
    }

    private void check(QualityRule rule, RuleScope scope) {
        if (!wanted.test(rule)) {
            return;
        }
        String severity = rule.severity();
        if (severity != null && QualityRule.rank(severity) < 0 && !severity.contains("{{")) {
            mistakes.accept(
                    rule,
                    "the severity '" + severity + "' is not known, and counts as error"
                            + Spelling.suggest(severity, List.of("critical", "error", "warning")));
        }
        try {
            RuleCompiler.compile(rule, scope, new CheckCollector());
        } catch (BadRuleException e) {
            if (e.isMistake()) {
                mistakes.accept(rule, "this quality rule cannot run: " + e.why());
            }
        }
    }
}
