package dev.forewarn.engine.export;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.model.Range;
import dev.forewarn.model.Decimals;
import dev.forewarn.model.FieldPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing to measure in a table, whether the contract said it as a constraint or as a quality rule.
 *
 * @param columns by their names in the table
 * @param expected where the measure must lie: for most, the number of rows that fail
 * @param percent whether that is a share of the rows
 * @param warning whether a failure only warns
 */
record TableCheck(
        FieldPath path, List<String> columns, Measure measure, Range expected, boolean percent, boolean warning) {

    sealed interface Measure {}

    /** @param values what counts as missing beside null */
    record Missing(List<DocumentNode> values) implements Measure {}

    record Duplicates() implements Measure {}

    record Listed(List<DocumentNode> values) implements Measure {}

    record Matching(String pattern) implements Measure {}

    record Within(Range range) implements Measure {}

    record Length(Range range) implements Measure {}

    record Rows() implements Measure {}

    record Query(String sql) implements Measure {}

    record Reference(String table, String column) implements Measure {}

    /** A check that is already in one tool's own syntax. */
    record Native(String engine, DocumentNode implementation) implements Measure {}

    /** Whether no row may fail. */
    boolean strict() {
        Range.Bound most = ceiling();
        return most != null && most.value().equals("0") && !most.exclusive();
    }

    /** Returns how many rows may fail, or null if the check sets more than an upper limit. */
    Range.@Nullable Bound ceiling() {
        Range.Bound most = (percent ? expected : expected.ofIntegers()).upper();
        return expected.contains(Range.ZERO) && most != null && Decimals.parse(most.value()) != null ? most : null;
    }

    String column() {
        return columns.get(0);
    }
}
