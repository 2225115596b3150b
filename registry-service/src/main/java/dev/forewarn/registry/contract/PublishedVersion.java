package dev.forewarn.registry.contract;

import dev.forewarn.engine.model.Version;
import dev.forewarn.events.id.ProposalId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One published version.
 *
 * @param source the hash of its files
 * @param proposal none for the first
 */
public record PublishedVersion(
        String number,
        String source,
        Instant publishedAt,
        @Nullable ProposalId proposal) {
    public Version version() {
        return Version.parse(number);
    }
}
