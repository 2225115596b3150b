package dev.forewarn.cli.data;

import dev.forewarn.cli.table.TableException;
import dev.forewarn.engine.model.TypeKind;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column of numbers, and never guesses between two meanings.
 *
 * @param mark the decimal mark that the user gave or the file shows, if any
 */
record NumberCells(@Nullable DecimalMark mark, char delimiter, TypeKind kind) implements CsvColumn.Reading {
    private static final int LONGEST_LONG = 18;
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[-+]?inf(?:inity)?");

    @Override
    public @Nullable Object of(String cell, long line) {
        if (isDigits(cell)) {
            return Long.valueOf(cell);
        }
        BigDecimal number = mark == null ? eitherWay(cell, line) : mark.read(cell);
        if (number == null) {
            return kind == TypeKind.FLOAT && NOT_FINITE.matcher(cell).matches() ? notFinite(cell) : null;
        }
        if (kind == TypeKind.INTEGER && number.scale() < 0 && number.precision() - number.scale() > 11) {
            throw new TableException(
                    line, "a spreadsheet has rounded a whole number to \"" + cell + "\". Use the file as it was made.");
        }
        return number;
    }

    private @Nullable BigDecimal eitherWay(String cell, long line) {
        BigDecimal point = DecimalMark.POINT.read(cell);
        BigDecimal comma = DecimalMark.COMMA.read(cell);
        if (point == null || comma == null || point.compareTo(comma) == 0) {
            return point == null ? comma : point;
        }
        // A comma-delimited file suggests a decimal point, unless the field is an integer.
        if (delimiter == ',' && kind != TypeKind.INTEGER && cell.contains(".")) {
            return point;
        }
        throw new TableException(
                line,
                "\"" + cell + "\" can be " + point + " or " + comma
                        + ". Say which with --decimal point or --decimal comma.");
    }

    static boolean isDigits(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (cell.charAt(i) < '0' || cell.charAt(i) > '9') {
                return false;
            }
        }
        return !cell.isEmpty() && cell.length() <= LONGEST_LONG;
    }

    private static double notFinite(String cell) {
        if (cell.equalsIgnoreCase("nan")) {
            return Double.NaN;
        }
        return cell.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
}
