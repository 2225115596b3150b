package dev.forewarn.registry.proposal;

import dev.forewarn.events.Finding;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.Terms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a proposal asks for, and what it was found to change.
 *
 * @param source the hash of its files
 * @param baseline the version that it was compared with
 * @param terms those of the baseline, under which it is judged
 * @param rollout none where it stays inside its major
 * @param rolloutChosen whether the owner named the rollout, so that an amendment keeps it
 */
public record ProposedChange(
        String version,
        String source,
        String baseline,
        Terms terms,
        List<Finding> findings,
        @Nullable Rollout rollout,
        boolean rolloutChosen,
        boolean held,
        boolean autoPublish,
        @Nullable String description,
        @Nullable String ref) {

    boolean newMajor() {
        return rollout != null;
    }

    /** Whether the consumers would be told the same. */
    boolean sameChangeAs(ProposedChange other) {
        return findings.equals(other.findings) && rollout == other.rollout;
    }
}
