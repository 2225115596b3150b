package dev.forewarn.engine.export;

import dev.forewarn.engine.document.Node;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.QualityRule.Form;
import dev.forewarn.engine.model.Range;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes quality rules. One that ODCS has no form for becomes a custom rule of the engine {@code forewarn}. */
final class OdcsRules {
    private static final Set<String> DIMENSIONS =
            Set.of("accuracy", "completeness", "conformity", "consistency", "coverage", "timeliness", "uniqueness");

    private OdcsRules() {}

    static List<Tree> write(List<QualityRule> rules) {
        return rules.stream().map(OdcsRules::write).toList();
    }

    private static Tree write(QualityRule rule) {
        OdcsElement element = new OdcsElement(rule.notes());
        element.promote("id", Shapes.ID);
        element.promote("name", Shapes.TEXT);
        Tree operators = operators(rule);
        Tree definition = definition(rule).withAll(operators).with("unit", rule.percent() ? "percent" : null);
        if (isStandard(rule, operators)) {
            element.standard.withAll(definition);
        } else {
            element.standard.with("type", "custom").with("engine", "forewarn").with("implementation", definition);
        }
        element.standard.with("severity", rule.severity());
        if (rule.form() != Form.TEXT) {
            element.promote("description", Shapes.TEXT);
        }
        element.promote("businessImpact method schedule scheduler", Shapes.TEXT);
        element.promote("dimension", node -> node instanceof Node.Scalar scalar && DIMENSIONS.contains(scalar.text()));
        element.promote("tags", Shapes.TEXTS);
        element.promote("authoritativeDefinitions", Shapes.LINKS);
        return element.finish();
    }

    private static Tree definition(QualityRule rule) {
        Tree arguments = Tree.ofJson(rule.arguments());
        Tree tree = new Tree()
                .with(
                        "type",
                        rule.form() == Form.METRIC
                                ? "library"
                                : rule.form().name().toLowerCase(Locale.ROOT));
        String subjectKey = switch (rule.form()) {
            case METRIC -> "metric";
            case SQL -> "query";
            case CUSTOM -> "engine";
            case TEXT -> "description";
            case EXPRESSION, REFERENCE -> "subject";
        };
        tree.with(subjectKey, rule.subject());
        return rule.form() == Form.CUSTOM
                ? tree.always("implementation", arguments.remove("implementation"))
                        .with("arguments", arguments)
                : tree.with("arguments", arguments);
    }

    private static boolean isStandard(QualityRule rule, Tree operators) {
        boolean measured = operators.size() == 1
                && operators.entrySet().stream()
                        .allMatch(operator ->
                                operator.getKey().matches("must(Not)?Be") || isNumeric(operator.getValue()));
        String implementation = rule.arguments().getOrDefault("implementation", "");
        return switch (rule.form()) {
            case METRIC -> measured && QualityRule.METRICS.contains(rule.subject());
            case SQL -> measured && rule.arguments().isEmpty();
            case TEXT -> operators.isEmpty() && rule.arguments().isEmpty();
            case CUSTOM ->
                operators.isEmpty()
                        && rule.arguments().size() == 1
                        && !rule.subject().equals("forewarn")
                        && (implementation.startsWith("{") || implementation.startsWith("\""));
            case EXPRESSION, REFERENCE -> false;
        };
    }

    private static boolean isNumeric(Object value) {
        return value instanceof List<?> ends
                ? ends.stream().allMatch(OdcsRules::isNumeric)
                : value instanceof BigDecimal;
    }

    private static Tree operators(QualityRule rule) {
        Range.Bound lower = rule.expected().lower();
        Range.Bound upper = rule.expected().upper();
        String must = rule.negated() ? "mustNotBe" : "mustBe";
        Tree tree = new Tree();
        if (lower != null && upper != null && !lower.exclusive() && !upper.exclusive()) {
            Object least =
                    lower.value().matches("true|false") ? Boolean.valueOf(lower.value()) : Tree.scalar(lower.value());
            return lower.equals(upper)
                    ? tree.always(must, least)
                    : tree.with(must + "Between", List.of(least, Tree.scalar(upper.value())));
        }
        if (lower != null) {
            tree.with(lower.exclusive() ? "mustBeGreaterThan" : "mustBeGreaterOrEqualTo", Tree.scalar(lower.value()));
        }
        if (upper != null) {
            tree.with(upper.exclusive() ? "mustBeLessThan" : "mustBeLessOrEqualTo", Tree.scalar(upper.value()));
        }
        // ODCS can exclude only a range that holds both its ends. This key makes the rule one of the engine forewarn.
        return tree.with("negated", rule.negated());
    }
}
