package dev.forewarn.events;

/** How a new major reaches its consumers. */
public enum Rollout {
    /** Beside the old major, whose deprecation starts. */
    PARALLEL,
    /** In place of the old major, which is retired at once. */
    IN_PLACE
}
