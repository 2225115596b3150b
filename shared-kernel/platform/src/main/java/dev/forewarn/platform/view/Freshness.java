package dev.forewarn.platform.view;

import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.log.LogHead;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** Lets a reader of a view see the writes that came before it. */
public final class Freshness {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration STALLED_AFTER = Duration.ofSeconds(30);

    private final Supplier<LogHead> logHead;
    private final Followers followers;
    private final Rebuilds rebuilds;
    private final Host host;
    private long stuckAt = -1;
    private Instant stuckSince = Instant.MAX;

    public Freshness(CommitLog log, Followers followers, Rebuilds rebuilds, CollectionWatch watch, Host host) {
        this.rebuilds = rebuilds;
        this.host = host;
        this.logHead = watch.remembering(CommitLog.COLLECTION, log::head);
        this.followers = followers;
    }

    /**
     * Waits a little for the views to reach the log's head, and tells whether they did. It refuses during a rebuild, as a
     * view that lacks most of its rows is wrong, and not merely late.
     */
    public boolean await() {
        long head = logHead.get().event();
        boolean reached = host.await(PATIENCE, () -> followers.position(Views.FOLLOWER) >= head);
        requireBuilt();
        return reached;
    }

    /** For a reader that cannot wait, and does without the last moment's writes. */
    public void requireBuilt() {
        if (!rebuilds.all().isEmpty()) {
            throw Refusal.unavailable(
                    "views-rebuilding", "The service is building a view again from its log. Try again.");
        }
    }

    /** Whether the views have been behind, and at one place, at each call over the last half minute of real time. */
    public synchronized boolean stalled(Instant now) {
        long position = followers.position(Views.FOLLOWER);
        if (position >= logHead.get().event()) {
            stuckAt = -1;
            return false;
        }
        if (position != stuckAt) {
            stuckAt = position;
            stuckSince = now;
        }
        return !now.isBefore(stuckSince.plus(STALLED_AFTER));
    }

    /** How many events the views have yet to see. */
    public long lag() {
        return Math.max(0, logHead.get().event() - followers.position(Views.FOLLOWER));
    }

    /** For work that would be wrong, and not merely late, on a stale view. */
    public void require() {
        if (!await()) {
            throw Refusal.unavailable("views-behind", "The service is still catching up with its log. Try again.");
        }
    }
}
