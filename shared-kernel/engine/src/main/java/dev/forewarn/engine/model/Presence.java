package dev.forewarn.engine.model;

/** Whether a field always has a value. JSON Schema tells null from absent; the other formats do not. */
public enum Presence {
    REQUIRED,
    /** The field may lack a value, and the format does not say how. */
    OPTIONAL,
    /** The field is always present, and may be null. */
    NULLABLE,
    /** The field may be left out, and is never null. */
    OMITTABLE,
    NULLABLE_OR_OMITTABLE;

    public static Presence of(boolean required) {
        return required ? REQUIRED : OPTIONAL;
    }

    public static Presence of(boolean nullable, boolean omittable) {
        if (nullable) {
            return omittable ? NULLABLE_OR_OMITTABLE : NULLABLE;
        }
        return omittable ? OMITTABLE : REQUIRED;
    }

    public boolean mayBeNull() {
        return this != REQUIRED && this != OMITTABLE;
    }

    public boolean mayBeAbsent() {
        return this != REQUIRED && this != NULLABLE;
    }
}
