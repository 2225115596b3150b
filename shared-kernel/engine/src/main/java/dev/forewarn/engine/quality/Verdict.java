package dev.forewarn.engine.quality;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was found in one record.
 *
 * @param violations at most one for each rule
 * @param eventTime the value of the field given to {@link Validator#timedBy}, if that is a time
 */
public record Verdict(List<Violation> violations, @Nullable Instant eventTime) {

    public Verdict {
        violations = List.copyOf(violations);
    }

    public boolean passed() {
        return violations.isEmpty();
    }

    /** Whether a violation is critical. */
    public boolean rejected() {
        return fails(Severity.CRITICAL);
    }

    /** Returns true if a violation has at least this severity. */
    public boolean fails(Severity least) {
        return !passed()
                && violations.stream()
                        .anyMatch(violation -> violation.severity().isAtLeast(least));
    }

    public int count(Severity severity) {
        return (int) violations.stream()
                .filter(violation -> violation.severity() == severity)
                .count();
    }
}
