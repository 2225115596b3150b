package dev.forewarn.cli.data;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.table.Cells;
import dev.forewarn.cli.table.JsonStream;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Presence;
import dev.forewarn.engine.model.TypeKind;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of a delimited file, and how its cells become the values of a field.
 *
 * @param names the field's path from the top of the record
 * @param field none for a column that the contract does not have
 */
record CsvColumn(List<String> names, @Nullable Field field, Reading reading) {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(?:0|[1-9]\\d{0,17})(?:\\.\\d{1,30})?");
    private static final Set<String> TRUE =
            Set.of("true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar");
    private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar");

    interface Reading {
        /** Converts a cell, and returns null if it is no value of the column's type. */
        @Nullable
        Object of(String cell, long line);
    }

    /** A cell that cannot be read stays text, so that the validator reports it beside the row's other faults. */
    void put(String cell, long line, Set<String> nulls, Map<String, @Nullable Object> record) {
        boolean text = field == null || field.kind() == TypeKind.STRING;
        String value = text ? Cells.strip(cell) : Cells.value(cell);
        if (!value.isEmpty() && !nulls.contains(value)) {
            holder(record).put(names.get(names.size() - 1), requireNonNullElse(reading.of(value, line), value));
        } else if (field != null && field.presence() == Presence.NULLABLE && names.size() == 1) {
            record.put(names.get(0), null);
        }
    }

    @SuppressWarnings("unchecked")
    private Map<String, @Nullable Object> holder(Map<String, @Nullable Object> record) {
        Map<String, @Nullable Object> holder = record;
        for (int i = 0; i < names.size() - 1; i++) {
            if (!(holder.get(names.get(i)) instanceof Map)) {
                holder.put(names.get(i), new HashMap<>());
            }
            holder = (Map<String, @Nullable Object>) requireNonNull(holder.get(names.get(i)));
        }
        return holder;
    }

    /** Returns the conversion for a field that is no number or time, whose format is the same in every file. */
    static Reading plainly(Field field) {
        return switch (field.kind()) {
            case BOOLEAN -> (cell, line) -> truth(cell);
            case OBJECT, ARRAY, MAP -> (cell, line) -> JsonStream.value(cell);
            case UNKNOWN, ANY -> (cell, line) -> inferred(cell, kind -> true);
            case UNION ->
                (cell, line) -> inferred(
                        cell,
                        kind -> field.children().stream()
                                .map(Field::kind)
                                .anyMatch(offered -> offered == kind
                                        || (offered.isNumeric() && kind.isNumeric())
                                        || (offered == TypeKind.MAP && kind == TypeKind.OBJECT)));
            default -> (cell, line) -> cell;
        };
    }

    private static @Nullable Boolean truth(String cell) {
        String word = cell.toLowerCase(Locale.ROOT);
        return (TRUE.contains(word) || FALSE.contains(word)) ? TRUE.contains(word) : null;
    }

    private static @Nullable Object inferred(String cell, Predicate<TypeKind> allowed) {
        if (PLAIN_NUMBER.matcher(cell).matches() && allowed.test(TypeKind.NUMBER)) {
            return new BigDecimal(cell);
        }
        if ((cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) && allowed.test(TypeKind.BOOLEAN)) {
            return Boolean.valueOf(cell);
        }
        boolean nested = (cell.startsWith("{") && allowed.test(TypeKind.OBJECT))
                || (cell.startsWith("[") && allowed.test(TypeKind.ARRAY));
        return nested ? JsonStream.value(cell) : null;
    }
}
