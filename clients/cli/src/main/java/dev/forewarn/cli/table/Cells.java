package dev.forewarn.cli.table;

import java.util.Set;

/** Normalises a table's column names and values, as people and their tools write them. */
public final class Cells {
    private static final Set<String> NULLS = Set.of("NULL", "null", "\\N", "(null)");

    private Cells() {}

    /** A column's name without case or punctuation, so that {@code USER_NAME} and {@code User Name} are one. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        name.codePoints()
                .filter(Character::isLetterOrDigit)
                .map(Character::toLowerCase)
                .forEach(key::appendCodePoint);
        return key.toString();
    }

    /** Spreadsheets pad with no-break spaces, which {@link String#strip} keeps. */
    public static String strip(String value) {
        return value.replace('\u00a0', ' ').replace('\u202f', ' ').strip();
    }

    /** Returns a cell's value, or an empty string if it is blank or a database's word for null. */
    public static String value(String cell) {
        String value = strip(cell);
        return NULLS.contains(value) ? "" : value;
    }
}
