package dev.forewarn.registry.proposal;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Rollout;
import dev.forewarn.platform.consumer.Passage;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

/**
 * How the owner wants a proposal handled. In an amendment, what is left out stays as it was.
 *
 * @param hold whether nothing is published until the owner says so
 * @param ref the pull request or commit
 */
record Wishes(
        @Nullable Rollout rollout,
        @Size(max = Passage.MOST_TEXT) @Nullable String summary,
        @Nullable Boolean autoPublish,
        @Nullable Boolean hold,
        @Size(max = Passage.MOST_TEXT) @Nullable String ref) {
    static final Wishes NONE = new Wishes(null, null, null, null, null);
    static final Wishes WHEN_READY = new Wishes(null, null, true, false, null);

    Wishes {
        summary = Passage.written(summary);
        ref = Passage.written(ref);
    }

    Wishes over(Draft earlier) {
        return new Wishes(
                rollout == null && earlier.rolloutChosen() ? earlier.rollout() : rollout,
                summary == null ? earlier.description() : summary,
                requireNonNullElse(autoPublish, earlier.autoPublish()),
                requireNonNullElse(hold, earlier.held()),
                ref == null ? earlier.ref() : ref);
    }

    boolean held() {
        return Boolean.TRUE.equals(hold);
    }

    /** A held proposal never publishes itself. */
    boolean automatic() {
        return Boolean.TRUE.equals(autoPublish) && !held();
    }
}
