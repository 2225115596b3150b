package dev.forewarn.engine.wire;

/**
 * One way in which a schema fails a compatibility level.
 *
 * @param index which of the earlier schemas it fails against
 * @param outcome {@code INCOMPATIBLE} or {@code UNKNOWN}
 */
public record LevelViolation(int index, Direction direction, WireOutcome outcome) {}
