package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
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
final class Metrics {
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
    /** The arguments that only one metric has. */
    private static final Map<String, String> OWNERS = Map.of(
            QualityRule.VALID_VALUES,
            QualityRule.INVALID_VALUES,
            "pattern",
            QualityRule.INVALID_VALUES,
            QualityRule.MISSING_VALUES,
            QualityRule.MISSING_VALUES);

    private final QualityRule rule;
    private final Site site;
    private final Checks checks;

    Metrics(QualityRule rule, Site site, Checks checks) {
        this.rule = rule;
        this.site = site;
        this.checks = checks;
    }

    Shape.Probe compile() {
        if (!QualityRule.METRICS.contains(rule.subject())) {
            String suggestion = Spelling.suggest(rule.subject(), QualityRule.METRICS);
            String why = "'" + rule.subject() + "' is not a metric of the ODCS library" + suggestion;
            throw suggestion.isEmpty() ? BadRuleException.foreign(why) : BadRuleException.mistake(why);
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
                throw BadRuleException.foreign("Forewarn counts all rows, and not a share of them");
            }
            measure(QualityRule.ROW_COUNT, "must have " + threshold.words() + " rows", Measure.Counts.ROWS, threshold);
            return (value, walk) -> {};
        }
        return Rules.filtered(
                rule,
                site,
                () -> rule.subject().equals(QualityRule.DUPLICATE_VALUES) ? duplicates(threshold) : faults(threshold));
    }

    /** To ignore an argument would be to run another rule than was written. */
    static void requireKnown(QualityRule rule, Set<String> known) {
        for (String argument : rule.arguments().keySet()) {
            if (!known.contains(argument)) {
                String suggestion = Spelling.suggest(argument, known);
                String why = "Forewarn does not know its argument '" + argument + "'" + suggestion;
                throw suggestion.isEmpty() ? BadRuleException.foreign(why) : BadRuleException.mistake(why);
            }
        }
    }

    private List<String> named() {
        return Rules.texts(Rules.argument(rule, "properties", "columns", "column", "column_name"));
    }

    private List<Site.Operand> operands() {
        if (named().isEmpty()) {
            site.requireField("whose " + rule.subject() + " are to be counted");
            return List.of(site.own());
        }
        try {
            return named().stream().map(site::find).toList();
        } catch (BadRuleException e) {
            // A dbt model may have columns that its file does not list, and a test may name an expression.
            throw site.origin() == Origin.DBT ? BadRuleException.foreign(e.why()) : e;
        }
    }

    private Shape.Probe duplicates(Threshold threshold) {
        // With no field named, it is whole rows that must differ.
        List<Site.Operand> parts = named().isEmpty() ? List.of(site.own()) : operands();
        String of = named().isEmpty() ? "" : " in " + String.join(", ", named());
        Measure measure = threshold.allowsNone()
                ? measure("unique", "must be unique" + of, Measure.Counts.REPEATS, threshold)
                : measure(
                        rule.subject(),
                        "must have " + threshold.words() + " duplicates" + of,
                        Measure.Counts.REPEATS,
                        threshold);
        return keyed(measure, parts);
    }

    /** As in SQL, a key with a part missing equals no other, and refers to nothing. */
    static Shape.Probe keyed(Measure measure, List<Site.Operand> parts) {
        return (value, walk) -> {
            Object key = walk.measures() ? key(parts, value, walk) : null;
            if (key != null) {
                walk.measured(new Measure.Reading(measure, key, false));
            }
        };
    }

    static @Nullable Object key(List<Site.Operand> parts, @Nullable Object value, Walk walk) {
        if (parts.size() == 1) {
            return parts.get(0).value().of(value, walk);
        }
        List<String> key = new ArrayList<>(parts.size());
        for (Site.Operand part : parts) {
            Object one = part.value().of(value, walk);
            if (one == null) {
                return null;
            }
            key.add(Values.text(one));
        }
        return key;
    }

    /** @param name the rule's name where it allows no fault */
    private record Demand(String name, String promise, String faults, Predicate<@Nullable Object> test) {}

    private Shape.Probe faults(Threshold threshold) {
        List<Site.Operand> operands = operands();
        if (operands.size() > 1) {
            throw BadRuleException.foreign("Forewarn counts " + rule.subject() + " in one field at a time");
        }
        Site.Operand operand = operands.get(0);
        Demand demand = demand(new Typing(operand.field(), site.origin()));
        Predicate<@Nullable Object> test = demand.test();
        String of = named().isEmpty() ? "" : " in " + named().get(0);
        if (threshold.allowsNone()) {
            Check check = checks.add(
                    site.path(),
                    Rules.name(rule, demand.name() + of),
                    Severity.of(rule),
                    demand.promise() + of,
                    Check.Scope.RECORD,
                    null);
            return (value, walk) -> {
                Object own = operand.value().of(value, walk);
                if (!test.test(own)) {
                    walk.broken(check, own);
                }
            };
        }
        String promise = "must have " + threshold.words() + " " + demand.faults() + of;
        Measure measure = measure(rule.subject(), promise, Measure.Counts.FAULTS, threshold);
        return (value, walk) -> {
            if (walk.measures()) {
                Object own = operand.value().of(value, walk);
                walk.measured(new Measure.Reading(measure, own, !test.test(own)));
            }
        };
    }

    private Demand demand(Typing typing) {
        if (rule.subject().equals(QualityRule.NULL_VALUES)) {
            return new Demand("not_null", "must not be null", "null values", Objects::nonNull);
        }
        if (rule.subject().equals(QualityRule.MISSING_VALUES)) {
            Node listed = requireNonNullElse(Rules.argument(rule, QualityRule.MISSING_VALUES), Json.parse("[\"\"]"));
            Allowed missing = new Allowed(Node.itemsOf(listed), typing);
            return new Demand(
                    QualityRule.MISSING_VALUES,
                    "must not be null or " + missing.words(),
                    "missing values",
                    value -> value != null && !missing.contains(value));
        }
        Node listed = Rules.argument(rule, QualityRule.VALID_VALUES);
        List<String> expression = Rules.texts(Rules.argument(rule, "pattern"));
        if (listed == null && expression.isEmpty()) {
            throw BadRuleException.mistake("it does not say which values are valid; give 'validValues' or 'pattern'");
        }
        if (listed instanceof Node.Scalar template && template.text().contains("{{")) {
            throw BadRuleException.foreign("only dbt knows the values of " + template.text());
        }
        Allowed valid = listed == null ? null : new Allowed(Node.itemsOf(listed), typing);
        TextPattern pattern = expression.isEmpty() ? null : Operators.pattern(expression.get(0));
        String words = Stream.of(
                        valid == null ? null : "be " + valid.words(),
                        pattern == null ? null : "match " + expression.get(0))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" and "));
        return new Demand(
                valid == null ? QualityRule.INVALID_VALUES : "accepted_values",
                "must " + words,
                "values that do not " + words.replaceFirst("^be ", "equal "),
                value -> value == null
                        || ((valid == null || valid.contains(value))
                                && (pattern == null || pattern.isFoundIn(Values.text(value)))));
    }

    private Measure measure(String name, String promise, Measure.Counts counts, Threshold threshold) {
        Check check =
                checks.add(site.path(), Rules.name(rule, name), Severity.of(rule), promise, Check.Scope.DATASET, null);
        Measure measure = new Measure(check, counts, threshold, null);
        checks.add(measure);
        return measure;
    }
}
