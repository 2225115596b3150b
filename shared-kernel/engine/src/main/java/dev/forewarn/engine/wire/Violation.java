package dev.forewarn.engine.wire;

/**
 * One way in which a schema fails a compatibility level.
 *
 * @param index which of the earlier schemas it fails against
 * @param outcome {@code INCOMPATIBLE} or {@code UNKNOWN}
 */
public record Violation(int index, Direction direction, Outcome outcome) {}
