package dev.forewarn.platform.view;

import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.log.LogHead;
import dev.forewarn.platform.log.LoggedEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Lets a reader of a view see the writes that came before it. */
public final class ViewFreshness {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration STALLED_AFTER = Duration.ofSeconds(30);
    private static final int MOST_UNSEEN = 50_000;

    private final Supplier<LogHead> logHead;
    private final ChainedStorageEngine storage;
    private final LogFollowers followers;
    private final ViewRebuilds rebuilds;
    private final Host host;
    private long stuckAt = -1;
    private Instant stuckSince = Instant.MAX;

    public ViewFreshness(
            CommitLog log,
            ChainedStorageEngine storage,
            LogFollowers followers,
            ViewRebuilds rebuilds,
            CollectionWatch watch,
            Host host) {
        this.storage = storage;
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

    /**
     * The stored events that the views may lack, for a reader that can neither wait nor do without them. Call it before
     * asking the view, so that each event is in one or the other.
     */
    public Stream<LoggedEvent> unseen() {
        requireBuilt();
        long head = logHead.get().event();
        long position = followers.position(Views.FOLLOWER);
        if (head - position > MOST_UNSEEN) {
            throw behind();
        }
        return head > position ? storage.eventsFrom(position + 1).limit(head - position) : Stream.empty();
    }

    private void requireBuilt() {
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
            throw behind();
        }
    }

    private static Refusal behind() {
        return Refusal.unavailable("views-behind", "The service is still catching up with its log. Try again.");
    }
}
