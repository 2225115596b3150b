package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.QualityRule.Form;
import dev.forewarn.engine.model.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads the quality rules of ODCS and the Data Contract Specification, which share their shape. */
final class QualityChecks {
    private static final String KNOWN = "id name description dimension method businessImpact schedule scheduler tags "
            + "authoritativeDefinitions customProperties dialect code toolRuleName scheduleCronExpression";

    private QualityChecks() {}

    static List<QualityRule> read(MappingReader owner) {
        List<QualityRule> rules = new ArrayList<>();
        for (MappingReader check : owner.sections("quality")) {
            rules.add(owner.context().rules().at(check.place(), rule(unwrapped(check))));
        }
        for (String target : owner.texts("references")) {
            rules.add(owner.context()
                    .rules()
                    .at(owner.placeOf("references"), QualityRule.of(Form.REFERENCE, target, Map.of(), Range.ALL)));
        }
        return rules;
    }

    /** Unwraps a rule that an export wrote as a custom rule of the engine {@code forewarn}, because ODCS has no form for it. */
    private static MappingReader unwrapped(MappingReader check) {
        if (check.peek("engine") instanceof DocumentNode.Scalar engine
                && engine.text().equals("forewarn")
                && check.peek("implementation") instanceof DocumentNode.Mapping definition) {
            check.drop("engine");
            check.drop("implementation");
            definition.entries().values().forEach(check::put);
        }
        return check;
    }

    private static QualityRule rule(MappingReader check) {
        Map<String, String> notes = CustomProperties.fold(check, key -> false);
        Map<String, String> arguments = new HashMap<>();
        DocumentNode.entriesOf(check.node("arguments"))
                .forEach((key, entry) -> arguments.put(key, check.context().json(entry.value())));
        for (String key : List.of(
                QualityRule.VALID_VALUES, "implementation", "specification", "parameters", "column", "columns")) {
            DocumentNode value = check.node(key);
            if (value != null) {
                arguments.put(
                        key.equals("specification") ? "implementation" : key,
                        check.context().json(value));
            }
        }
        String type = requireNonNullElse(check.text("type"), "");
        String metric = check.text("metric", "rule", "templateName");
        String query = check.text("query");
        String engine = check.text("engine", "toolName");
        Form form = formOf(type, metric, query, engine, arguments);
        String subject = switch (form) {
            case METRIC -> metricName(requireNonNull(metric));
            case SQL -> query;
            case CUSTOM -> requireNonNullElse(engine, type);
            case EXPRESSION, REFERENCE -> check.text("subject");
            case TEXT ->
                check.peek("description") == null && check.peek("name") instanceof DocumentNode.Scalar name
                        ? name.text()
                        : check.text("description");
        };
        if (subject == null || subject.isEmpty()) {
            check.context().warn(check.place(), "this quality rule names no metric, query, engine or description");
        }
        boolean negated = check.peek("mustNotBe") != null || check.peek("mustNotBeBetween") != null;
        Range expected = expected(check, negated);
        negated |= check.peek("negated") != null && check.flag("negated");
        if (form == Form.METRIC
                && expected.equals(Range.ALL)
                && requireNonNull(subject).endsWith("Values")) {
            expected = Range.ZERO;
        }
        String unit = requireNonNullElse(check.text("unit"), "rows");
        boolean percent = unit.equals("%") || unit.equalsIgnoreCase("percent");
        if (!percent && !unit.equalsIgnoreCase("rows")) {
            arguments.put("unit", JsonWriter.canonical(unit));
        }
        String severity = check.text("severity");
        notes.putAll(check.rest(KNOWN));
        return new QualityRule(
                form, requireNonNullElse(subject, ""), arguments, expected, negated, percent, severity, notes);
    }

    private static Form formOf(
            String type,
            @Nullable String metric,
            @Nullable String query,
            @Nullable String engine,
            Map<String, String> arguments) {
        if (type.equals("expression") || type.equals("reference")) {
            return Form.valueOf(type.toUpperCase(Locale.ROOT));
        }
        if (query != null) {
            return Form.SQL;
        }
        if (metric != null) {
            return Form.METRIC;
        }
        return engine != null || arguments.containsKey("implementation") ? Form.CUSTOM : Form.TEXT;
    }

    /** Translates the metric names from before ODCS 3.1. */
    private static String metricName(String written) {
        return switch (written.toLowerCase(Locale.ROOT)) {
            case "nullcheck", "nullcount" -> QualityRule.NULL_VALUES;
            case "duplicatecount" -> QualityRule.DUPLICATE_VALUES;
            case "validvalues" -> QualityRule.INVALID_VALUES;
            case "countcheck" -> QualityRule.ROW_COUNT;
            default -> written;
        };
    }

    private static Range expected(MappingReader check, boolean negated) {
        Range range = Range.ALL;
        String exactly = check.text(negated ? "mustNotBe" : "mustBe");
        if (exactly != null) {
            range = Range.between(exactly, exactly);
        }
        String betweenKey = negated ? "mustNotBeBetween" : "mustBeBetween";
        List<String> between = check.texts(betweenKey);
        if (between.size() == 2) {
            range = range.intersect(Range.between(between.get(0), between.get(1)));
        } else if (!between.isEmpty()) {
            check.context().error(check.placeOf(betweenKey), "'" + betweenKey + "' must be a list of two values");
        }
        if (negated) {
            return range;
        }
        return range.intersect(bound(check.text("mustBeGreaterThan"), true, Range::atLeast))
                .intersect(bound(
                        check.text("mustBeGreaterOrEqualTo", "mustBeGreaterThanOrEqualTo"), false, Range::atLeast))
                .intersect(bound(check.text("mustBeLessThan"), true, Range::atMost))
                .intersect(bound(check.text("mustBeLessOrEqualTo", "mustBeLessThanOrEqualTo"), false, Range::atMost));
    }

    private static Range bound(@Nullable String value, boolean exclusive, BiFunction<String, Boolean, Range> range) {
        return value == null ? Range.ALL : range.apply(value, exclusive);
    }
}
