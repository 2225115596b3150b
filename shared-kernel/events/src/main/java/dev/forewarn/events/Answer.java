package dev.forewarn.events;

import org.jspecify.annotations.Nullable;

/** What a consumer's team says to a notice. */
public enum Answer {
    /** The team has seen the notice. */
    ACKNOWLEDGED,
    /** The change can no longer hurt the consumer. This answer cannot be taken back. */
    READY,
    /** The team objects, with a reason. An objection is not a veto. */
    OBJECTED;

    /**
     * Returns true if this answer stops the consumer from blocking. An acknowledgement does so only in a parallel rollout.
     *
     * @param rollout null for a deprecation
     */
    public boolean clears(@Nullable Rollout rollout) {
        return this == READY || (this == ACKNOWLEDGED && rollout == Rollout.PARALLEL);
    }
}
