package dev.forewarn.events;

/** How a new major reaches its consumers. */
public enum Rollout {
    /** The new major runs beside the old one, whose deprecation starts. */
    PARALLEL,
    /** The new major replaces the old one, which is retired at once. */
    IN_PLACE
}
