package dev.forewarn.engine.model;

import java.util.Locale;

/** The families of types that all formats share. */
public enum TypeKind {
    /** The file declares no type. */
    UNKNOWN,
    /** Any value is allowed. */
    ANY,
    NULL,
    BOOLEAN,
    INTEGER,
    FLOAT,
    DECIMAL,
    /** A number that may or may not have a fraction. */
    NUMBER,
    STRING,
    BYTES,
    DATE,
    TIME,
    TIMESTAMP,
    OBJECT,
    ARRAY,
    MAP,
    UNION,
    /** A type that is known only by its name, such as {@code geography}. */
    OTHER;

    public boolean isNumeric() {
        return this == INTEGER || this == FLOAT || this == DECIMAL || this == NUMBER;
    }

    public boolean isTemporal() {
        return this == DATE || this == TIME || this == TIMESTAMP;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
