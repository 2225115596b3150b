package dev.forewarn.cli.querylog.export;

import java.util.Map;
import java.util.Set;

/**
 * A CSV record or a JSON object.
 *
 * @param line where it starts, counting from 1
 * @param cells its values by the {@link #key} of their column
 */
record Row(long line, Map<String, String> cells) {

    private static final Set<String> NULLS = Set.of("NULL", "null", "\\N", "(null)");

    /** A column's name without case or punctuation, so that {@code USER_NAME} and {@code User Name} are one. */
    static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        name.codePoints()
                .filter(Character::isLetterOrDigit)
                .map(Character::toLowerCase)
                .forEach(key::appendCodePoint);
        return key.toString();
    }

    boolean has(String key) {
        return cells.containsKey(key);
    }

    /** Empty where the column is missing, blank or null. */
    String get(String key) {
        String value = strip(cells.getOrDefault(key, ""));
        return NULLS.contains(value) ? "" : value;
    }

    /** Spreadsheets pad with no-break spaces, which {@link String#strip} keeps. */
    static String strip(String value) {
        return value.replace('\u00a0', ' ').replace('\u202f', ' ').strip();
    }
}
