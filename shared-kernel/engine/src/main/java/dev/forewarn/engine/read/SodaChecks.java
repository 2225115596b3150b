package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.QualityRule.Form;
import dev.forewarn.engine.model.Range;
import dev.forewarn.model.ServiceLevelTarget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads Soda's checks as quality rules and freshness. One that has no counterpart is a custom rule of the engine {@code soda}. */
final class SodaChecks {

    private static final List<String> LABELS = List.of("name", "qualifier", "attributes", "identity", "description");

    /** The keys of a column that version 4 hands to its checks. */
    private static final List<String> INHERITED = List.of(
            "missing_values missing_format valid_values valid_format valid_min valid_max valid_length valid_min_length valid_max_length invalid_values invalid_format valid_reference_data"
                    .split(" "));

    private final ContractDraft contract;
    private final @Nullable String filter;

    /** @param filter limits the rows of every check */
    SodaChecks(ContractDraft contract, @Nullable String filter) {
        this.contract = contract;
        this.filter = filter;
    }

    /** Version 3 writes {@code type: NAME} beside the settings, and version 4 writes them under the name. */
    void read(MappingReader holder, FieldDraft field) {
        ReadingContext context = holder.context();
        for (DocumentNode item : holder.list("checks")) {
            Map<String, DocumentNode.Entry> entries = DocumentNode.entriesOf(item);
            String type = item instanceof DocumentNode.Scalar bare ? bare.text() : item.text("type");
            DocumentNode body = item;
            if (type == null && entries.size() == 1) {
                type = entries.keySet().iterator().next();
                body = requireNonNull(item.get(type));
            }
            if (type == null) {
                context.error(item.place(), "a check needs a 'type', or one key that names it");
                continue;
            }
            MappingReader check = MappingReader.open(context, body);
            check.skip("type");
            for (String key : INHERITED) {
                DocumentNode value = holder.peek(key) == null ? null : holder.node(key);
                if (value != null && type.contains(key.startsWith("missing") ? "missing" : "invalid")) {
                    check.addIfAbsent(new DocumentNode.Entry(value.place(), key, value));
                }
            }
            read(type, check, field);
        }
    }

    private void read(String type, MappingReader check, FieldDraft field) {
        ReadingContext context = check.context();
        Map<String, String> notes = new HashMap<>();
        LABELS.forEach(key ->
                Optional.ofNullable(check.node(key)).ifPresent(value -> NoteCollector.add(context, key, value, notes)));
        MappingReader nested = check.section("threshold");
        MappingReader limits = nested.unreadKeys().isEmpty() ? check : nested;
        boolean percent = type.endsWith("_percent") || "percent".equals(nested.text("metric"));
        String severity = "warn".equals(limits.text("level")) ? "warn" : null;
        SodaThreshold threshold = SodaThreshold.of(limits);
        Range.Bound oldest = threshold.range().upper();
        if (type.startsWith("freshness") && oldest != null && !threshold.negated()) {
            String unit = type.startsWith("freshness_in_")
                    ? type.substring("freshness_in_".length())
                    : requireNonNullElse(limits.text("unit"), "hours");
            String column = requireNonNullElse(check.text("column"), field.name);
            notes.putAll(check.rest(""));
            contract.serviceLevels.add(
                    ServiceLevels.of(ServiceLevelTarget.FRESHNESS, column, oldest.value(), unit, notes));
            return;
        }
        nested.unreadKeys().forEach(key -> SodaThreshold.unknown(nested, key));
        for (QualityRule rule : rules(type, check, threshold.range())) {
            field.rules.add(new QualityRule(
                    rule.form(),
                    rule.subject(),
                    rule.arguments(),
                    rule.expected(),
                    threshold.negated(),
                    percent,
                    severity,
                    notes));
        }
    }

    private List<QualityRule> rules(String type, MappingReader check, Range threshold) {
        String family = type.replaceFirst("^no_", "").replaceFirst("s?(_values|_count|_percent)?$", "");
        Range expected = threshold.equals(Range.ALL) ? Range.ZERO : threshold;
        Map<String, String> arguments = new HashMap<>();
        if (filter != null) {
            arguments.put("datasetFilter", JsonWriter.canonical(filter));
        }
        String metric = switch (family) {
            case "missing" -> missing(check, arguments);
            case "invalid" -> invalid(check, arguments);
            case "duplicate" -> duplicate(check, arguments);
            case "row", "rows_exist" -> QualityRule.ROW_COUNT;
            default -> null;
        };
        String query = metric == null && !type.startsWith("failed_rows") ? check.text("query", "query_sql") : null;
        for (String key : check.unreadKeys()) {
            if (key.startsWith("must_") || key.startsWith("fail_when")) {
                SodaThreshold.unknown(check, key);
            }
        }
        Map<String, String> settings = check.rest("");
        if (metric == null && query == null) {
            Map<String, Object> implementation = new HashMap<>(Map.of("type", type));
            settings.forEach((key, json) -> implementation.put(key, JsonWriter.parse(json)));
            arguments.put("implementation", JsonWriter.canonical(implementation));
            return List.of(QualityRule.of(Form.CUSTOM, "soda", arguments, threshold));
        }
        arguments.putAll(settings);
        if (metric == null) {
            return List.of(QualityRule.of(Form.SQL, requireNonNull(query), arguments, threshold));
        }
        if (metric.equals(QualityRule.ROW_COUNT) && threshold.equals(Range.ALL)) {
            expected = Range.atLeast("0", true);
        }
        return metric.equals(QualityRule.INVALID_VALUES) && expected.equals(Range.ZERO)
                ? splitOffRange(arguments)
                : List.of(QualityRule.of(Form.METRIC, metric, arguments, expected));
    }

    /** Splits {@code valid_min} and {@code valid_max} into a rule of their own, so that two versions can be compared for strength. */
    private static List<QualityRule> splitOffRange(Map<String, String> arguments) {
        if (!Set.of("valid_min", "valid_max", QualityRule.VALID_VALUES, "pattern")
                .containsAll(arguments.keySet())) {
            return List.of(QualityRule.none(QualityRule.INVALID_VALUES, arguments));
        }
        Range range = new Range(bound(arguments.remove("valid_min")), bound(arguments.remove("valid_max")));
        List<QualityRule> rules = new ArrayList<>();
        if (!range.equals(Range.ALL)) {
            rules.add(QualityRule.of(Form.EXPRESSION, "value", Map.of(), range));
        }
        if (rules.isEmpty() || !arguments.isEmpty()) {
            rules.add(QualityRule.none(QualityRule.INVALID_VALUES, arguments));
        }
        return rules;
    }

    private static Range.@Nullable Bound bound(@Nullable String json) {
        return json == null
                ? null
                : new Range.Bound(
                        JsonWriter.parse(json) instanceof DocumentNode.Scalar value ? value.text() : json, false);
    }

    /** Adds null to the missing values, since Soda always counts it as missing. */
    private static String missing(MappingReader check, Map<String, String> arguments) {
        List<DocumentNode> values = new ArrayList<>(check.list("missing_values"));
        if (values.isEmpty()) {
            return QualityRule.NULL_VALUES;
        }
        values.add(0, new DocumentNode.Scalar(check.place(), "null", DocumentNode.Type.NULL));
        arguments.put(
                QualityRule.MISSING_VALUES, check.context().json(new DocumentNode.Sequence(check.place(), values)));
        return QualityRule.MISSING_VALUES;
    }

    private static String invalid(MappingReader check, Map<String, String> arguments) {
        DocumentNode values = check.node("valid_values");
        if (values != null) {
            arguments.put(QualityRule.VALID_VALUES, check.context().json(values));
        }
        DocumentNode format = check.peek("valid_format");
        DocumentNode regex = format != null && format.get("regex") != null
                ? requireNonNull(check.node("valid_format")).get("regex")
                : check.node("valid_regex", "valid_sql_regex");
        if (regex != null) {
            arguments.put("pattern", check.context().json(regex));
        }
        return QualityRule.INVALID_VALUES;
    }

    private static String duplicate(MappingReader check, Map<String, String> arguments) {
        List<String> columns = check.texts("columns");
        if (!columns.isEmpty()) {
            arguments.put("properties", JsonWriter.canonical(new TreeSet<>(columns)));
        }
        return QualityRule.DUPLICATE_VALUES;
    }
}
