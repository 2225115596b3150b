package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.wire.json.pattern.TextPattern;
import dev.forewarn.engine.wording.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the metrics of the ODCS library, which dbt's tests and the simplest expressions are read as. */
record Metrics(QualityRule rule, RuleScope scope, CheckCollector checks) {
    private static final Set<String> ARGUMENTS = Set.of(
            QualityRule.VALID_VALUES,
            QualityRule.MISSING_VALUES,
            "pattern",
            "properties",
            "column",
            "columns",
            "column_name",
            "where",
            "quote");
    /** Maps each argument that belongs to a single metric to that metric. */
    private static final Map<String, String> OWNERS = Map.of(
            QualityRule.VALID_VALUES,
            QualityRule.INVALID_VALUES,
            "pattern",
            QualityRule.INVALID_VALUES,
            QualityRule.MISSING_VALUES,
            QualityRule.MISSING_VALUES);

    CompiledField.Rule compile() {
        if (!QualityRule.METRICS.contains(rule.subject())) {
            String suggestion = Spelling.suggest(rule.subject(), QualityRule.METRICS);
            String why = "'" + rule.subject() + "' is not a metric of the ODCS library" + suggestion;
            throw suggestion.isEmpty() ? BadRuleException.unsupported(why) : BadRuleException.mistake(why);
        }
        requireKnown(rule, ARGUMENTS);
        for (String argument : rule.arguments().keySet()) {
            String owner = OWNERS.getOrDefault(argument, rule.subject());
            if (!owner.equals(rule.subject())) {
                throw BadRuleException.mistake(
                        "'" + argument + "' is an argument of " + owner + ", and not of " + rule.subject());
            }
        }
        if (rule.subject().equals(QualityRule.ROW_COUNT) && !named().isEmpty()) {
            throw BadRuleException.mistake("rowCount counts whole rows, and takes no fields");
        }
        Threshold threshold = Threshold.of(rule);
        if (rule.subject().equals(QualityRule.ROW_COUNT)) {
            if (threshold.percent() || rule.arguments().containsKey("where")) {
                throw BadRuleException.unsupported("Forewarn counts all rows, and not a share of them");
            }
            measure(
                    QualityRule.ROW_COUNT,
                    "must have " + threshold.words() + " rows",
                    DatasetMeasure.Counts.ROWS,
                    threshold);
            return (value, context) -> {};
        }
        return RuleCompiler.filtered(
                rule,
                scope,
                () -> rule.subject().equals(QualityRule.DUPLICATE_VALUES) ? duplicates(threshold) : faults(threshold));
    }

    /** Refuses an unknown argument, since ignoring it would run a different rule from the one written. */
    static void requireKnown(QualityRule rule, Set<String> known) {
        for (String argument : rule.arguments().keySet()) {
            if (!known.contains(argument)) {
                String suggestion = Spelling.suggest(argument, known);
                String why = "Forewarn does not know its argument '" + argument + "'" + suggestion;
                throw suggestion.isEmpty() ? BadRuleException.unsupported(why) : BadRuleException.mistake(why);
            }
        }
    }

    private List<String> named() {
        return RuleCompiler.texts(RuleCompiler.argument(rule, "properties", "columns", "column", "column_name"));
    }

    private List<RuleScope.Operand> operands() {
        if (named().isEmpty()) {
            scope.requireField("whose " + rule.subject() + " are to be counted");
            return List.of(scope.own());
        }
        try {
            return named().stream().map(scope::find).toList();
        } catch (BadRuleException e) {
            // A dbt model may have columns that its file does not list, and a test may name an expression.
            throw scope.origin() == SchemaOrigin.DBT ? BadRuleException.unsupported(e.why()) : e;
        }
    }

    private CompiledField.Rule duplicates(Threshold threshold) {
        // If the rule names no field, whole rows must be unique.
        List<RuleScope.Operand> parts = named().isEmpty() ? List.of(scope.own()) : operands();
        String of = named().isEmpty() ? "" : " in " + String.join(", ", named());
        DatasetMeasure measure = threshold.allowsNone()
                ? measure("unique", "must be unique" + of, DatasetMeasure.Counts.REPEATS, threshold)
                : measure(
                        rule.subject(),
                        "must have " + threshold.words() + " duplicates" + of,
                        DatasetMeasure.Counts.REPEATS,
                        threshold);
        return keyed(measure, parts);
    }

    /** Skips a key with a null part, which as in SQL equals no other key and refers to nothing. */
    static CompiledField.Rule keyed(DatasetMeasure measure, List<RuleScope.Operand> parts) {
        return (value, context) -> {
            Object key = context.measures() ? key(parts, value, context) : null;
            if (key != null) {
                context.measured(new DatasetMeasure.Observation(measure, key, false));
            }
        };
    }

    static @Nullable Object key(List<RuleScope.Operand> parts, @Nullable Object value, RecordContext context) {
        if (parts.size() == 1) {
            return parts.get(0).value().of(value, context);
        }
        List<String> key = new ArrayList<>(parts.size());
        for (RuleScope.Operand part : parts) {
            Object one = part.value().of(value, context);
            if (one == null) {
                return null;
            }
            key.add(RuleValues.text(one));
        }
        return key;
    }

    /** @param name the check's name if the rule tolerates no faulty value */
    private record Requirement(String name, String promise, String faults, Predicate<@Nullable Object> test) {}

    private CompiledField.Rule faults(Threshold threshold) {
        List<RuleScope.Operand> operands = operands();
        if (operands.size() > 1) {
            throw BadRuleException.unsupported("Forewarn counts " + rule.subject() + " in one field at a time");
        }
        RuleScope.Operand operand = operands.get(0);
        Requirement requirement = requirement(new ValueConverter(operand.field(), scope.origin()));
        Predicate<@Nullable Object> test = requirement.test();
        String of = named().isEmpty() ? "" : " in " + named().get(0);
        if (threshold.allowsNone()) {
            Check check = checks.add(
                    scope.path(),
                    RuleCompiler.name(rule, requirement.name() + of),
                    Severity.of(rule),
                    requirement.promise() + of,
                    Check.Scope.RECORD,
                    null);
            return (value, context) -> {
                Object own = operand.value().of(value, context);
                if (!test.test(own)) {
                    context.broken(check, own);
                }
            };
        }
        String promise = "must have " + threshold.words() + " " + requirement.faults() + of;
        DatasetMeasure measure = measure(rule.subject(), promise, DatasetMeasure.Counts.FAULTS, threshold);
        return (value, context) -> {
            if (context.measures()) {
                Object own = operand.value().of(value, context);
                context.measured(new DatasetMeasure.Observation(measure, own, !test.test(own)));
            }
        };
    }

    private Requirement requirement(ValueConverter converter) {
        if (rule.subject().equals(QualityRule.NULL_VALUES)) {
            return new Requirement("not_null", "must not be null", "null values", Objects::nonNull);
        }
        if (rule.subject().equals(QualityRule.MISSING_VALUES)) {
            DocumentNode listed = requireNonNullElse(
                    RuleCompiler.argument(rule, QualityRule.MISSING_VALUES), JsonWriter.parse("[\"\"]"));
            AllowedValues missing = new AllowedValues(DocumentNode.itemsOf(listed), converter);
            return new Requirement(
                    QualityRule.MISSING_VALUES,
                    "must not be null or " + missing.words(),
                    "missing values",
                    value -> value != null && !missing.contains(value));
        }
        DocumentNode listed = RuleCompiler.argument(rule, QualityRule.VALID_VALUES);
        List<String> expression = RuleCompiler.texts(RuleCompiler.argument(rule, "pattern"));
        if (listed == null && expression.isEmpty()) {
            throw BadRuleException.mistake("it does not say which values are valid; give 'validValues' or 'pattern'");
        }
        if (listed instanceof DocumentNode.Scalar template && template.text().contains("{{")) {
            throw BadRuleException.unsupported("only dbt knows the values of " + template.text());
        }
        AllowedValues valid = listed == null ? null : new AllowedValues(DocumentNode.itemsOf(listed), converter);
        TextPattern pattern = expression.isEmpty() ? null : Operators.pattern(expression.get(0));
        String words = Stream.of(
                        valid == null ? null : "be " + valid.words(),
                        pattern == null ? null : "match " + expression.get(0))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" and "));
        return new Requirement(
                valid == null ? QualityRule.INVALID_VALUES : "accepted_values",
                "must " + words,
                "values that do not " + words.replaceFirst("^be ", "equal "),
                value -> value == null
                        || ((valid == null || valid.contains(value))
                                && (pattern == null || pattern.isFoundIn(RuleValues.text(value)))));
    }

    private DatasetMeasure measure(String name, String promise, DatasetMeasure.Counts counts, Threshold threshold) {
        Check check = checks.add(
                scope.path(), RuleCompiler.name(rule, name), Severity.of(rule), promise, Check.Scope.DATASET, null);
        DatasetMeasure measure = new DatasetMeasure(check, counts, threshold, null);
        checks.add(measure);
        return measure;
    }
}
