package dev.forewarn.events;

import org.jspecify.annotations.Nullable;

/** What a consumer's team says to a notice. */
public enum Answer {
    /** Seen. */
    ACKNOWLEDGED,
    /** The change can no longer hurt us. Cannot be taken back. */
    READY,
    /** We are against it, for a stated reason. It is no veto. */
    OBJECTED;

    /**
     * Whether it clears its consumer. Having seen it is enough only where the old major lives on.
     *
     * @param rollout none for a deprecation
     */
    public boolean clears(@Nullable Rollout rollout) {
        return this == READY || (this == ACKNOWLEDGED && rollout == Rollout.PARALLEL);
    }
}
