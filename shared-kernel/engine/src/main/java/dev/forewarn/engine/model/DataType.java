package dev.forewarn.engine.model;

import org.jspecify.annotations.Nullable;

/**
 * The type of a field. A declared length is not here but in {@link Constraints}, so that {@code varchar(60)} equals a
 * string of at most 60 characters.
 *
 * @param physical the name that the file gave, in lower case and without idle spaces
 * @param size bits of an integer or a float, or digits of a decimal or of a second's fraction; 0 if not declared
 * @param scale digits after a decimal's point
 * @param zoned whether a time carries its zone, if declared
 * @param encoding how a value is stored, where one kind has several ways that do not read each other
 */
public record DataType(
        TypeKind kind,
        @Nullable String physical,
        int size,
        int scale,
        boolean unsigned,
        @Nullable Boolean zoned,
        @Nullable String encoding) {

    public static DataType of(TypeKind kind) {
        return new DataType(kind, null, 0, 0, false, null, null);
    }

    public DataType withKind(TypeKind other) {
        return new DataType(other, physical, size, scale, unsigned, zoned, encoding);
    }

    public DataType named(@Nullable String name) {
        return new DataType(kind, name, size, scale, unsigned, zoned, encoding);
    }

    public DataType sized(int newSize, int newScale) {
        return new DataType(kind, physical, newSize, newScale, unsigned, zoned, encoding);
    }

    public DataType withoutSign() {
        return new DataType(kind, physical, size, scale, true, zoned, encoding);
    }

    public DataType withZone(boolean withZone) {
        return new DataType(kind, physical, size, scale, unsigned, withZone, encoding);
    }

    public DataType encodedAs(@Nullable String how) {
        return new DataType(kind, physical, size, scale, unsigned, zoned, how);
    }

    @Override
    public String toString() {
        if (kind == TypeKind.DECIMAL && size > 0 && (physical == null || !physical.contains("("))) {
            return "decimal(" + size + "," + scale + ")";
        }
        if (physical != null) {
            return physical;
        }
        return size > 0 && kind.isNumeric() ? (unsigned ? "u" : kind.label().substring(0, 1)) + size : kind.label();
    }
}
