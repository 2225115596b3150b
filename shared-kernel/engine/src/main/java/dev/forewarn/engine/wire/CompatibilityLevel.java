package dev.forewarn.engine.wire;

/** Which earlier schemas a new one must stay readable with, and in which direction. The names are Confluent's. */
public enum CompatibilityLevel {
    NONE(false, false, false),
    BACKWARD(true, false, false),
    BACKWARD_TRANSITIVE(true, false, true),
    FORWARD(false, true, false),
    FORWARD_TRANSITIVE(false, true, true),
    FULL(true, true, false),
    FULL_TRANSITIVE(true, true, true);

    private final boolean backward;
    private final boolean forward;
    private final boolean transitive;

    CompatibilityLevel(boolean backward, boolean forward, boolean transitive) {
        this.backward = backward;
        this.forward = forward;
        this.transitive = transitive;
    }

    /** Whether the new schema must read all that the old one could write. */
    public boolean backward() {
        return backward;
    }

    /** Whether the old schema must read all that the new one can write. */
    public boolean forward() {
        return forward;
    }

    /** Whether every earlier schema is compared, and not only the latest. */
    public boolean transitive() {
        return transitive;
    }

    /** Whether this level promises all that {@code other} does. */
    public boolean isAtLeast(CompatibilityLevel other) {
        return (backward || !other.backward) && (forward || !other.forward) && (transitive || !other.transitive);
    }
}
