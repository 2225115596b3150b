package dev.forewarn.lifecycle.notice;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * N12: time clears only a consumer that was reached: a channel delivered its notice, or its own team was shown it or
 * answered it.
 */
public final class ReachPolicy {
    private ReachPolicy() {}

    /** Whether a notice that this team gets has reached its consumer. An unclaimed reader has no team, and is never reached. */
    public static boolean reaches(@Nullable TeamId team, ConsumerId consumer) {
        return team != null && team.equals(consumer.team());
    }

    /** A served notice that has reached nobody is a blocker from the first day, so that the owner can act in time. */
    public static Optional<Blocker> blocker(ConsumerId consumer, NoticeStatus status) {
        if (status.servedAt() == null || status.reached()) {
            return Optional.empty();
        }
        String why = consumer.team() == null
                ? "no team has claimed it, so its notice has reached nobody"
                : "no channel has delivered its notice, and its team has not looked at it";
        return Optional.of(Blocker.of(consumer, Blocker.Reason.UNREACHED, null, why));
    }
}
