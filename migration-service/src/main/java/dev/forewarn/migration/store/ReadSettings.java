package dev.forewarn.migration.store;

import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.migration.readership.ReadWindows;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How reads count.
 *
 * @param window how long a read keeps its consumer on a major. One that reads more rarely is kept for longer.
 * @param maxBatch the most reads, or OpenLineage events, in one request
 * @param staleAfter how long a source may be silent before retiring takes a reason
 * @param sourceStaleAfter how long the source of that name may be silent; it comes before any other value
 */
@ConfigurationProperties("forewarn.reads")
public record ReadSettings(
        @DefaultValue("P35D") Duration window,
        @DefaultValue("10000") int maxBatch,
        @DefaultValue("P2D") Duration staleAfter,
        @DefaultValue Map<String, Duration> sourceStaleAfter) {

    /** @param items the plural noun for what the batch holds */
    public void requireWithinBatch(int size, String items) {
        if (size > maxBatch) {
            throw Refusal.of(
                            Refusal.Kind.TOO_LARGE,
                            "batch-too-large",
                            "A batch holds up to %d %s (forewarn.reads.max-batch), and this has %d. Split it."
                                    .formatted(maxBatch, items, size))
                    .with("limit", maxBatch);
        }
    }

    public ReadWindows windows(Instant now, ReadWindows.Gaps gaps) {
        return ReadWindows.of(now, window, gaps);
    }
}
