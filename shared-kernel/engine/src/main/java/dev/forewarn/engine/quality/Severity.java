package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.model.QualityRule;

/** How much a broken rule matters, from least to most. */
public enum Severity {
    WARNING,
    ERROR,
    CRITICAL;

    /** A rule that names no severity, or one that is not known, is an error when it fails. */
    public static Severity of(QualityRule rule) {
        return switch (QualityRule.rank(requireNonNullElse(rule.severity(), "error"))) {
            case 0, 1 -> WARNING;
            case 3 -> CRITICAL;
            default -> ERROR;
        };
    }

    public boolean isAtLeast(Severity other) {
        return compareTo(other) >= 0;
    }
}
