package dev.forewarn.engine.export;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.export.ExportGaps.OfContract;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.Range;
import dev.forewarn.engine.model.TypeKind;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a model as a suite of Great Expectations 1. */
final class ExpectationSuite {

    private final DataContract contract;
    private final ExportGaps gaps = new ExportGaps("A Great Expectations suite");

    ExpectationSuite(DataContract contract) {
        this.contract = contract;
    }

    ExportResult write() {
        gaps.addAllExcept(contract, OfContract.SERVICE_LEVELS, OfContract.RULES);
        List<CheckedTable> tables = CheckedTable.of(contract, gaps);
        tables.stream().skip(1).forEach(other -> gaps.add("a second model; export each by itself", other.model.path()));
        MappingBuilder suite = new MappingBuilder()
                .with(
                        "name",
                        tables.isEmpty()
                                ? requireNonNullElse(contract.id(), Model.UNNAMED)
                                : tables.get(0).shortName())
                .always("expectations", tables.isEmpty() ? List.of() : expectations(tables.get(0)))
                .always(
                        "meta",
                        new MappingBuilder()
                                .with("contract", contract.id())
                                .with("version", Objects.toString(contract.version(), null)));
        return new ExportResult(JsonWriter.pretty(suite), gaps.list());
    }

    private Set<MappingBuilder> expectations(CheckedTable table) {
        table.listGaps();
        Set<MappingBuilder> all = new LinkedHashSet<>();
        if (!table.columns.isEmpty()) {
            all.add(expect(
                    "table_columns_to_match_set",
                    new MappingBuilder()
                            .with(
                                    "column_set",
                                    table.columns.stream()
                                            .map(Field::storedName)
                                            .toList())
                            .always("exact_match", false)));
        }
        table.columns.stream()
                .filter(column -> column.kind() != TypeKind.UNKNOWN)
                .forEach(column ->
                        gaps.add("types, whose names depend on the engine that runs it", table.pathOf(column)));
        if (!table.freshness().isEmpty()) {
            gaps.add("freshness", table.model.path());
        }
        for (TableCheck check : table.checks) {
            List<MappingBuilder> written = expectationsOf(check);
            if (written.isEmpty()) {
                gaps.add("some quality rules", check.path());
            }
            written.forEach(one -> all.add(one.with("severity", check.warning() ? "warning" : null)));
        }
        return all;
    }

    private static List<MappingBuilder> expectationsOf(TableCheck check) {
        TableCheck.Measure measure = check.measure();
        if (measure instanceof TableCheck.Rows) {
            MappingBuilder limits = limits(check.expected().ofIntegers());
            return check.percent() || !limits.values().stream().allMatch(BigDecimal.class::isInstance)
                    ? List.of()
                    : List.of(expect("table_row_count_to_be_between", limits));
        }
        if (measure instanceof TableCheck.Native given) {
            return given.engine().equals("greatexpectations")
                    ? DocumentNode.itemsOf(given.implementation()).stream()
                            .flatMap(one -> own(one, check))
                            .toList()
                    : List.of();
        }
        Range.Bound most = check.ceiling();
        if (most == null || check.columns().isEmpty() || !(check.strict() || check.percent())) {
            return List.of();
        }
        boolean single = check.columns().size() == 1;
        MappingBuilder on = new MappingBuilder()
                .with(single ? "column" : "column_list", single ? check.column() : check.columns())
                .with(
                        "mostly",
                        check.strict()
                                ? null
                                : BigDecimal.ONE
                                        .subtract(new BigDecimal(most.value()).movePointLeft(2))
                                        .max(BigDecimal.ZERO));
        if (measure instanceof TableCheck.Missing missing) {
            MappingBuilder notNull = expect("column_values_to_not_be_null", new MappingBuilder().withAll(on));
            MappingBuilder notListed = expect("column_values_to_not_be_in_set", on.with("value_set", missing.values()));
            return missing.values().isEmpty()
                    ? List.of(notNull)
                    : check.strict() ? List.of(notNull, notListed) : List.of();
        } else if (measure instanceof TableCheck.Duplicates) {
            return List.of(expect(single ? "column_values_to_be_unique" : "compound_columns_to_be_unique", on));
        } else if (measure instanceof TableCheck.Listed listed) {
            return listed.values().isEmpty()
                    ? List.of()
                    : List.of(expect("column_values_to_be_in_set", on.with("value_set", listed.values())));
        } else if (measure instanceof TableCheck.Matching matching) {
            return List.of(expect("column_values_to_match_regex", on.with("regex", matching.pattern())));
        } else if (measure instanceof TableCheck.Within within) {
            return List.of(expect("column_values_to_be_between", on.withAll(limits(within.range()))));
        }
        return measure instanceof TableCheck.Length length
                ? List.of(expect("column_value_lengths_to_be_between", on.withAll(limits(length.range()))))
                : List.of();
    }

    /** Copies an expectation that the contract holds. Before version 1, its type's key was {@code expectation_type}. */
    private static Stream<MappingBuilder> own(DocumentNode given, TableCheck check) {
        MappingBuilder arguments =
                new MappingBuilder().with("column", check.columns().size() == 1 ? check.column() : null);
        DocumentNode.entriesOf(given.get("kwargs")).forEach((key, entry) -> arguments.always(key, entry.value()));
        return Stream.of(given.text("type"), given.text("expectation_type"))
                .filter(Objects::nonNull)
                .limit(1)
                .map(type -> new MappingBuilder().with("type", type).always("kwargs", arguments));
    }

    private static MappingBuilder limits(Range range) {
        MappingBuilder limits = new MappingBuilder();
        if (range.lower() != null) {
            limits.with("min_value", MappingBuilder.scalar(range.lower().value()))
                    .with("strict_min", range.lower().exclusive());
        }
        if (range.upper() != null) {
            limits.with("max_value", MappingBuilder.scalar(range.upper().value()))
                    .with("strict_max", range.upper().exclusive());
        }
        return limits;
    }

    private static MappingBuilder expect(String what, MappingBuilder arguments) {
        return new MappingBuilder().with("type", "expect_" + what).with("kwargs", arguments);
    }
}
