package dev.forewarn.engine.change;

import dev.forewarn.engine.model.Terms;

/**
 * How to compare.
 *
 * @param defaults the terms that hold where a contract sets none
 * @param locationMayMove true for a parallel rollout, whose new location is no finding
 */
public record Options(Terms defaults, boolean locationMayMove) {
    public static final Options DEFAULTS = new Options(Terms.DEFAULTS, false);
}
