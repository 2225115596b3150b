package dev.forewarn.engine.wire;

/** Which of two schemas reads what the other wrote. */
public enum Direction {
    /** The new schema reads all that the old one could write. */
    BACKWARD,
    /** The old schema reads all that the new one can write. */
    FORWARD
}
