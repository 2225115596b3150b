package dev.forewarn.engine.export;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentException;
import dev.forewarn.engine.document.Documents;
import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
import dev.forewarn.engine.model.Constraints;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.FieldPath;
import dev.forewarn.engine.model.Kind;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.Periods;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.QualityRule.Form;
import dev.forewarn.engine.model.Range;
import dev.forewarn.engine.model.ServiceLevel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model as the tools that check tables see it: a name, columns, and checks. What is neither goes to the gaps. */
final class Table {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$?\\{(model|table|object|field|column|property)}");
    private static final Pattern TARGET = Pattern.compile("(?:ref\\(['\"](\\w+)['\"]\\) |(\\w+)\\.)(\\w+)");
    private static final Set<String> TABLE_FORMATS = Set.of("odcs", "dcs", "dbt", "soda");

    final Model model;

    /** The parts of its name, such as database, schema and table. */
    final List<String> name;

    final List<Field> columns;

    private final DataContract contract;
    private final Gaps gaps;
    private final Set<Check> checks = new LinkedHashSet<>();
    private final Map<String, Field> byName = new HashMap<>();

    /** @param column none where the contract does not say on which it is measured */
    record Freshness(@Nullable String column, Duration age) {

        /** Rounded up, as the tools count no finer. */
        long minutes() {
            return Math.max(1, age.plusMinutes(1).minusNanos(1).toMinutes());
        }
    }

    private Table(DataContract contract, Model model, Gaps gaps) {
        this.contract = contract;
        this.model = model;
        this.gaps = gaps;
        this.name = nameOf(contract, model);
        this.columns = model.root().hasMembers() ? model.root().children() : List.of();
        columns.forEach(column -> byName.put(column.name().toLowerCase(Locale.ROOT), column));
        if (!model.root().hasMembers()) {
            gaps.add("a model that is a list or a union", model.path());
        }
        columns.forEach(this::addChecksOf);
        List<String> key =
                columns.stream().filter(Field::key).map(Field::storedName).toList();
        if (!key.isEmpty()) {
            checks.add(new Check(
                    key.size() == 1
                            ? pathOf(columns.stream()
                                    .filter(Field::key)
                                    .findFirst()
                                    .orElseThrow())
                            : model.path(),
                    key,
                    new Check.Duplicates(),
                    Range.ZERO,
                    false,
                    false));
        }
        model.root().rules().forEach(rule -> add(rule, null));
        if (contract.models().size() == 1) {
            contract.rules().forEach(rule -> add(rule, null));
        }
    }

    static List<Table> of(DataContract contract, Gaps gaps) {
        if (contract.models().size() != 1 && !contract.rules().isEmpty()) {
            gaps.add("quality rules that belong to no one model");
        }
        contract.serviceLevels().stream()
                .filter(level -> !level.name().equals(ServiceLevel.FRESHNESS) || Periods.parse(level.value()) == null)
                .forEach(level -> gaps.add("the service level '" + level.name() + "'"));
        return contract.models().stream()
                .map(model -> new Table(contract, model, gaps))
                .toList();
    }

    String shortName() {
        return name.get(name.size() - 1);
    }

    FieldPath pathOf(Field column) {
        return model.path().child(column.name());
    }

    List<Check> checks() {
        return List.copyOf(checks);
    }

    /** The type as a database names it, where the contract gave it so. */
    @Nullable
    String databaseType(Field column) {
        String physical = column.type().physical();
        boolean fromTable = TABLE_FORMATS.contains(contract.format()) && contract.wire() == null;
        return fromTable
                        && physical != null
                        && column.children().isEmpty()
                        && column.type().encoding() == null
                        && !physical.matches("long|number|bytes|null|object|record|struct|timestamp_n?tz")
                ? physical
                : null;
    }

    List<Freshness> freshness() {
        List<Freshness> all = new ArrayList<>();
        for (ServiceLevel level : contract.serviceLevels()) {
            Duration age = level.name().equals(ServiceLevel.FRESHNESS) ? Periods.parse(level.value()) : null;
            FieldPath on = level.element() == null
                    ? null
                    : contract.resolve(level.element()).orElse(null);
            if (age != null && (on == null || on.model().equals(model.path()))) {
                all.add(new Freshness(
                        columns.stream()
                                .filter(column -> pathOf(column).equals(on))
                                .map(Field::storedName)
                                .findFirst()
                                .orElse(null),
                        age));
            }
        }
        return all;
    }

    /** Lists what its model and columns say that is neither a check nor kept. */
    void listGaps(Gaps.OfField... kept) {
        gaps.allBut(model.root(), model.path(), with(kept, Gaps.OfField.RULES));
        columns.forEach(column -> gaps.allBut(
                column,
                pathOf(column),
                with(kept, Gaps.OfField.RULES, Gaps.OfField.KEYS, Gaps.OfField.VALUES, Gaps.OfField.LIMITS)));
    }

    private static Gaps.OfField[] with(Gaps.OfField[] some, Gaps.OfField... more) {
        return Stream.concat(Stream.of(some), Stream.of(more)).toArray(Gaps.OfField[]::new);
    }

    private void addChecksOf(Field column) {
        Constraints constraints = column.constraints();
        List<Check.Measure> measures = new ArrayList<>();
        if (column.required() || column.key()) {
            measures.add(new Check.Missing(List.of()));
        }
        if (column.unique()) {
            measures.add(new Check.Duplicates());
        }
        if (constraints.values() != null) {
            measures.add(new Check.Listed(
                    constraints.values().stream().map(Json::parse).toList()));
        }
        if (constraints.pattern() != null) {
            measures.add(new Check.Matching(constraints.pattern()));
        }
        if (!constraints.range().equals(Range.ALL)) {
            measures.add(within(constraints.range(), column));
        }
        boolean limited = !constraints.length().equals(Range.ALL);
        if (limited && column.kind() == Kind.STRING) {
            measures.add(new Check.Length(constraints.length()));
        } else if (limited) {
            gaps.add("the length of what is not text", pathOf(column));
        }
        measures.forEach(measure ->
                checks.add(new Check(pathOf(column), List.of(column.storedName()), measure, Range.ZERO, false, false)));
        column.rules().forEach(rule -> add(rule, column));
        if (!column.children().isEmpty()) {
            gaps.add("what is promised of the fields inside a column", pathOf(column));
        }
    }

    private void add(QualityRule rule, @Nullable Field column) {
        FieldPath path = column == null ? model.path() : pathOf(column);
        Map<String, String> arguments = new HashMap<>(rule.arguments());
        List<String> named = column != null
                ? List.of(column.storedName())
                : items(arguments.remove("properties")).stream()
                        .map(item -> item instanceof Node.Scalar text ? text.text() : "")
                        .map(text -> Optional.ofNullable(byName.get(text.toLowerCase(Locale.ROOT)))
                                .map(Field::storedName)
                                .orElse(text))
                        .toList();
        List<Check.Measure> measures = measuresOf(rule, arguments, column, named);
        boolean counted = rule.form() == Form.METRIC || rule.form() == Form.SQL || rule.form() == Form.CUSTOM;
        if (measures.isEmpty()
                || !arguments.isEmpty()
                || rule.negated()
                || (rule.form() != Form.CUSTOM && counted && rule.expected().equals(Range.ALL))) {
            gaps.add("some quality rules", path);
            return;
        }
        boolean warning = requireNonNullElse(rule.severity(), "").matches("(?i)warn(ing)?|info|low|medium");
        measures.forEach(measure -> checks.add(
                new Check(path, named, measure, counted ? rule.expected() : Range.ZERO, rule.percent(), warning)));
    }

    /** Takes the arguments that it understands. A rule with any other means something else. */
    private List<Check.Measure> measuresOf(
            QualityRule rule, Map<String, String> arguments, @Nullable Field column, List<String> named) {
        Matcher target = TARGET.matcher(rule.subject());
        return switch (rule.form()) {
            case METRIC -> metric(rule.subject(), arguments, named.size());
            case SQL ->
                List.of(new Check.Query(PLACEHOLDER
                        .matcher(rule.subject())
                        .replaceAll(found -> Matcher.quoteReplacement(
                                found.group(1).matches("model|table|object") || named.isEmpty()
                                        ? shortName()
                                        : named.get(0)))));
            case EXPRESSION ->
                column != null
                                && rule.subject().equals("value")
                                && !rule.expected().equals(Range.ALL)
                        ? List.of(within(rule.expected(), column))
                        : List.of();
            case REFERENCE ->
                column != null && target.matches()
                        ? List.of(new Check.Reference(
                                requireNonNullElse(target.group(1), String.valueOf(target.group(2))), target.group(3)))
                        : List.of();
            case CUSTOM ->
                Stream.ofNullable(arguments.remove("implementation"))
                        .<Check.Measure>map(json -> new Check.Native(
                                rule.subject().toLowerCase(Locale.ROOT).replaceAll("[-_ ]", ""),
                                structured(Json.parse(json))))
                        .toList();
            case TEXT -> List.of();
        };
    }

    private static List<Check.Measure> metric(String metric, Map<String, String> arguments, int columns) {
        if (metric.equals(QualityRule.ROW_COUNT)) {
            return List.of(new Check.Rows());
        }
        if (metric.equals(QualityRule.DUPLICATE_VALUES) && columns > 0) {
            return List.of(new Check.Duplicates());
        }
        List<Check.Measure> measures = new ArrayList<>();
        if (columns == 1 && (metric.equals(QualityRule.NULL_VALUES) || metric.equals(QualityRule.MISSING_VALUES))) {
            measures.add(new Check.Missing(items(arguments.remove(QualityRule.MISSING_VALUES))));
        } else if (columns == 1 && metric.equals(QualityRule.INVALID_VALUES)) {
            if (arguments.containsKey(QualityRule.VALID_VALUES)) {
                measures.add(new Check.Listed(items(arguments.remove(QualityRule.VALID_VALUES))));
            }
            items(arguments.remove("pattern"))
                    .forEach(pattern ->
                            measures.add(new Check.Matching(pattern instanceof Node.Scalar text ? text.text() : "")));
        }
        return measures;
    }

    /** A contract may hold a tool's YAML as one text. */
    private static Node structured(Node implementation) {
        try {
            List<Node> roots = implementation instanceof Node.Scalar text
                    ? Documents.parse("", text.text(), 20, 10_000).roots()
                    : List.of();
            return roots.size() == 1 ? roots.get(0) : implementation;
        } catch (DocumentException notYaml) {
            return implementation;
        }
    }

    private static Check.Within within(Range range, Field column) {
        return new Check.Within(column.kind() == Kind.INTEGER ? range.ofIntegers() : range);
    }

    private static List<Node> items(@Nullable String json) {
        return json == null
                ? List.of()
                : Node.itemsOf(Json.parse(json)).stream()
                        .filter(item -> !item.isNull())
                        .toList();
    }

    private static List<String> nameOf(DataContract contract, Model model) {
        String own = model.named() ? model.root().storedName() : requireNonNullElse(contract.id(), model.name());
        return model.locations().stream()
                .filter(location -> location.matches("table:.*[^.]"))
                .findFirst()
                .map(location -> List.of(location.substring("table:".length()).split("\\.")))
                .map(parts -> parts.get(parts.size() - 1).equalsIgnoreCase(own)
                        ? Stream.concat(parts.stream().limit(parts.size() - 1L), Stream.of(own))
                                .toList()
                        : parts)
                .orElse(List.of(own));
    }
}
