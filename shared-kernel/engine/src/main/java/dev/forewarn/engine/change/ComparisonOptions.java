package dev.forewarn.engine.change;

import dev.forewarn.engine.model.ContractTerms;

/**
 * The options of a comparison.
 *
 * @param defaults the terms that hold where a contract sets none
 * @param locationMayMove true for a parallel rollout, whose new location is no finding
 */
public record ComparisonOptions(ContractTerms defaults, boolean locationMayMove) {
    public static final ComparisonOptions DEFAULTS = new ComparisonOptions(ContractTerms.DEFAULTS, false);
}
