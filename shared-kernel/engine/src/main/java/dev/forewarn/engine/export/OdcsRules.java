package dev.forewarn.engine.export;

import dev.forewarn.engine.document.DocumentNode;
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

    static List<MappingBuilder> write(List<QualityRule> rules) {
        return rules.stream().map(OdcsRules::write).toList();
    }

    private static MappingBuilder write(QualityRule rule) {
        OdcsElement element = new OdcsElement(rule.notes());
        element.promote("id", OdcsNoteShapes.ID);
        element.promote("name", OdcsNoteShapes.TEXT);
        MappingBuilder operators = operators(rule);
        MappingBuilder definition = definition(rule).withAll(operators).with("unit", rule.percent() ? "percent" : null);
        if (isStandard(rule, operators)) {
            element.standard.withAll(definition);
        } else {
            element.standard.with("type", "custom").with("engine", "forewarn").with("implementation", definition);
        }
        element.standard.with("severity", rule.severity());
        if (rule.form() != Form.TEXT) {
            element.promote("description", OdcsNoteShapes.TEXT);
        }
        element.promote("businessImpact method schedule scheduler", OdcsNoteShapes.TEXT);
        element.promote(
                "dimension", node -> node instanceof DocumentNode.Scalar scalar && DIMENSIONS.contains(scalar.text()));
        element.promote("tags", OdcsNoteShapes.TEXTS);
        element.promote("authoritativeDefinitions", OdcsNoteShapes.LINKS);
        return element.finish();
    }

    private static MappingBuilder definition(QualityRule rule) {
        MappingBuilder arguments = MappingBuilder.ofJson(rule.arguments());
        MappingBuilder tree = new MappingBuilder()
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

    private static boolean isStandard(QualityRule rule, MappingBuilder operators) {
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

    private static MappingBuilder operators(QualityRule rule) {
        Range.Bound lower = rule.expected().lower();
        Range.Bound upper = rule.expected().upper();
        String must = rule.negated() ? "mustNotBe" : "mustBe";
        MappingBuilder tree = new MappingBuilder();
        if (lower != null && upper != null && !lower.exclusive() && !upper.exclusive()) {
            Object least = lower.value().matches("true|false")
                    ? Boolean.valueOf(lower.value())
                    : MappingBuilder.scalar(lower.value());
            return lower.equals(upper)
                    ? tree.always(must, least)
                    : tree.with(must + "Between", List.of(least, MappingBuilder.scalar(upper.value())));
        }
        if (lower != null) {
            tree.with(
                    lower.exclusive() ? "mustBeGreaterThan" : "mustBeGreaterOrEqualTo", MappingBuilder.valueOf(lower));
        }
        if (upper != null) {
            tree.with(upper.exclusive() ? "mustBeLessThan" : "mustBeLessOrEqualTo", MappingBuilder.valueOf(upper));
        }
        // ODCS can only exclude a closed range. This key makes the rule a custom one of the engine forewarn.
        return tree.with("negated", rule.negated());
    }
}
