package dev.forewarn.engine.wire;

/** The answer for one direction of a comparison. */
public enum WireVerdict {
    /** Shown by the rules, never guessed. */
    COMPATIBLE,
    /** Shown by a {@link Witness}. */
    INCOMPATIBLE,
    /** Neither could be shown. Gates treat this as incompatible. */
    UNKNOWN
}
