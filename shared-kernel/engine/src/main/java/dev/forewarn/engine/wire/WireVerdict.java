package dev.forewarn.engine.wire;

/** The answer for one direction of a comparison. */
public enum WireVerdict {
    /** The format's rules prove that every record can be read. */
    COMPATIBLE,
    /** A {@code Witness} proves that some record cannot be read. */
    INCOMPATIBLE,
    /** Neither could be shown. Gates treat this as incompatible. */
    UNKNOWN
}
