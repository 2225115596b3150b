package dev.forewarn.engine.quality;

import dev.forewarn.model.FieldPath;
import org.jspecify.annotations.Nullable;

/**
 * A rule that a record breaks.
 *
 * @param rule the id of a {@link Check}
 * @param message made from the contract alone, so that it can go where the data must not
 * @param found the start of the offending value, which is data
 */
public record Violation(
        String rule,
        FieldPath field,
        Severity severity,
        String message,
        @Nullable String found) {
    /** The id of the check that a record can be decoded. */
    public static final String UNREADABLE = "unreadable";
}
