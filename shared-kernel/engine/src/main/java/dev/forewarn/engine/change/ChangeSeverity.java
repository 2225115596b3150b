package dev.forewarn.engine.change;

/** How a difference bears on consumers, from least to most. */
public enum ChangeSeverity {
    /** It cannot hurt a consumer. */
    SAFE,
    /** It can surprise one, who is told when it is published. */
    RISKY,
    /** It needs a new major, and notice to those whom it touches. */
    BREAKING
}
