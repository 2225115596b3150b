package dev.forewarn.platform.view;

import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.log.CommitLog;
import java.time.Duration;

/** Lets a reader of a view see the writes that came before it. */
public final class Freshness {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final CommitLog log;
    private final Followers followers;

    public Freshness(CommitLog log, Followers followers) {
        this.log = log;
        this.followers = followers;
    }

    /** Waits a little for the views to reach the log's head, and tells whether they did. */
    public boolean await() {
        long head = log.head().event();
        return Patience.await(PATIENCE, () -> followers.position(Views.FOLLOWER) >= head);
    }

    /** For work that would be wrong, and not merely late, on a stale view. */
    public void require() {
        if (!await()) {
            throw Refusal.unavailable("views-behind", "The service is still catching up with its log. Try again.");
        }
    }
}
