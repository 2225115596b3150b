package dev.forewarn.engine.export;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
import dev.forewarn.engine.document.Yaml;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.FieldPath;
import dev.forewarn.engine.model.Kind;
import dev.forewarn.engine.model.Range;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a contract as SodaCL: the checks for each model's table. */
final class SodaDocument {

    private final DataContract contract;
    private final Gaps gaps = new Gaps("SodaCL");
    private int queries;

    SodaDocument(DataContract contract) {
        this.contract = contract;
    }

    Export write() {
        gaps.allBut(contract, Gaps.OfContract.SERVICE_LEVELS, Gaps.OfContract.RULES, Gaps.OfContract.LOCATIONS);
        Map<String, List<Object>> document = new LinkedHashMap<>();
        for (Table table : Table.of(contract, gaps)) {
            table.listGaps();
            List<Object> checks = new ArrayList<>(schema(table));
            table.checks().forEach(check -> keep(check(check), check.path(), checks));
            for (Table.Freshness freshness : table.freshness()) {
                if (freshness.column() == null) {
                    gaps.add("a freshness that names no column", table.model.path());
                } else {
                    keep(
                            "freshness(" + quoted(freshness.column()) + ") < " + age(freshness.minutes()),
                            table.model.path(),
                            checks);
                }
            }
            if (!checks.isEmpty() && isText(table.shortName(), table.model.path())) {
                document.computeIfAbsent("checks for " + quoted(table.shortName()), name -> new ArrayList<>())
                        .addAll(checks);
            }
        }
        return new Export(Yaml.write(document), gaps.list());
    }

    private void keep(@Nullable Object check, FieldPath path, List<Object> checks) {
        if (check == null) {
            gaps.add("some quality rules", path);
        } else if (isText(check, path) && !checks.contains(check)) {
            checks.add(check);
        }
    }

    /** Soda would put a variable, or one of the environment, in its place. */
    private boolean isText(Object written, FieldPath path) {
        boolean variable = Json.compact(written).contains("${");
        if (variable) {
            gaps.add("a text that holds ${", path);
        }
        return !variable;
    }

    private List<Object> schema(Table table) {
        List<String> names = new ArrayList<>();
        Tree types = new Tree();
        for (Field column : table.columns) {
            // Soda compares with the catalogue's name of a type, which in most databases has no size.
            String type = Optional.ofNullable(table.databaseType(column))
                    .filter(name -> !name.contains("("))
                    .orElse(null);
            if (isText(column.storedName() + type, table.pathOf(column))) {
                names.add(column.storedName());
                types.with(column.storedName(), type);
            }
            if (type == null && column.kind() != Kind.UNKNOWN) {
                gaps.add("a type that has a size, or is not a database's", table.pathOf(column));
            }
        }
        Tree failing = new Tree().with("when required column missing", names).with("when wrong column type", types);
        return names.isEmpty() ? List.of() : List.of(Map.of("schema", Map.of("fail", failing)));
    }

    private @Nullable Object check(Check check) {
        Check.Measure measure = check.measure();
        if (measure instanceof Check.Missing missing) {
            return counted("missing", check, new Tree().with("missing values", missing.values()));
        } else if (measure instanceof Check.Duplicates) {
            return counted("duplicate", check, new Tree());
        } else if (measure instanceof Check.Listed listed) {
            return listed.values().isEmpty()
                    ? null
                    : counted("invalid", check, new Tree().with("valid values", listed.values()));
        } else if (measure instanceof Check.Matching matching) {
            return counted(
                    "invalid",
                    check,
                    new Tree().with("valid regex", matching.pattern().replace("'", "''")));
        } else if (measure instanceof Check.Within within) {
            return limited(within.range(), "", check);
        } else if (measure instanceof Check.Length length) {
            return limited(length.range(), " length", check);
        } else if (measure instanceof Check.Rows) {
            return check.percent() ? null : measured("row_count", check.expected(), check, new Tree());
        } else if (measure instanceof Check.Query query) {
            String metric = "query_" + ++queries;
            return measured(metric, check.expected(), check, new Tree().with(metric + " query", query.sql()));
        } else if (measure instanceof Check.Reference reference) {
            return check.warning()
                    ? null
                    : "values in (%s) must exist in %s (%s)"
                            .formatted(quoted(check.column()), reference.table(), reference.column());
        }
        // What has a 'type' is in the language of Soda's contracts, which is not SodaCL.
        return measure instanceof Check.Native given
                        && given.engine().matches("soda(cl)?")
                        && Node.entriesOf(given.implementation()).size() == 1
                        && given.implementation().get("type") == null
                        && !Json.compact(given.implementation()).startsWith("{\"checks for")
                ? given.implementation()
                : null;
    }

    /** Validity has no exclusive ends, so those become a condition on each row. */
    private static @Nullable Object limited(Range range, String of, Check check) {
        Tree limits = new Tree().withBounds(range);
        if (!limits.values().stream().allMatch(BigDecimal.class::isInstance)) {
            return null;
        }
        if (!limits.containsKey("exclusiveMinimum") && !limits.containsKey("exclusiveMaximum")) {
            return counted(
                    "invalid",
                    check,
                    new Tree()
                            .with("valid min" + of, limits.get("minimum"))
                            .with("valid max" + of, limits.get("maximum")));
        }
        String column = quoted(check.column());
        String failing = Stream.of(
                        range.lower() == null
                                ? null
                                : column
                                        + (range.lower().exclusive() ? " <= " : " < ")
                                        + range.lower().value(),
                        range.upper() == null
                                ? null
                                : column
                                        + (range.upper().exclusive() ? " >= " : " > ")
                                        + range.upper().value())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" or "));
        return check.warning()
                ? null
                : Map.of(
                        "failed rows",
                        new Tree().with("name", check.column() + " is " + range).with("fail condition", failing));
    }

    private static @Nullable Object counted(String family, Check check, Tree settings) {
        String columns = check.columns().stream().map(SodaDocument::quoted).collect(Collectors.joining(", "));
        return measured(
                family + (check.percent() ? "_percent(" : "_count(") + columns + ")",
                check.expected(),
                check,
                settings);
    }

    /** A warning says when it is raised, and a plain check when it passes. */
    private static @Nullable Object measured(String metric, Range expected, Check check, Tree settings) {
        if (!new Tree().withBounds(expected).values().stream().allMatch(BigDecimal.class::isInstance)) {
            return null;
        }
        if (check.warning()) {
            return Map.of(metric, settings.with("warn", "when " + condition(expected, true)));
        }
        String line = metric + " " + condition(expected, false);
        return settings.isEmpty() ? line : Map.of(line, settings);
    }

    private static String condition(Range range, boolean opposite) {
        Range.Bound lower = range.lower();
        Range.Bound upper = range.upper();
        if (lower != null && upper != null) {
            return lower.equals(upper)
                    ? (opposite ? "!= " : "= ") + lower.value()
                    : (opposite ? "not between " : "between ") + (lower.exclusive() ? "(" : "") + lower.value()
                            + " and " + upper.value() + (upper.exclusive() ? ")" : "");
        }
        Range.Bound only = requireNonNull(lower == null ? upper : lower);
        return ((lower == null) == opposite ? ">" : "<") + (only.exclusive() == opposite ? "= " : " ") + only.value();
    }

    private static String age(long minutes) {
        return minutes % 60 == 0 ? minutes / 60 + "h" : minutes + "m";
    }

    private static String quoted(String name) {
        return Names.isPlain(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
