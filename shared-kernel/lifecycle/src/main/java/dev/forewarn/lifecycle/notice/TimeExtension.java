package dev.forewarn.lifecycle.notice;

import dev.forewarn.lifecycle.Refusal;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request for more time: up to an instant, or by a period.
 *
 * @param untilName what the request calls the instant
 */
public record TimeExtension(
        String untilName, @Nullable Instant until, @Nullable Duration by) {
    private static final Duration LONGEST = Duration.ofDays(3650);

    public Instant from(Instant deadline) {
        if (until != null && by == null) {
            return until;
        }
        if (until == null && by != null && by.compareTo(LONGEST) <= 0 && by.compareTo(LONGEST.negated()) >= 0) {
            return deadline.plus(by);
        }
        throw Refusal.invalid(
                "invalid-input",
                "Give either '%s', such as 2031-03-09, or 'by', such as P7D and at most ten years."
                        .formatted(untilName));
    }
}
