package dev.forewarn.platform.view;

import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.log.LoggedEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Rebuilds views while the service runs. The replica that updates the views does it, and stores its position after each
 * batch, so that another replica can take over.
 */
public final class ViewRebuilder {
    private static final Logger LOG = LoggerFactory.getLogger(ViewRebuilder.class);
    private static final int BATCH = 1000;

    /** The view is emptied this long after the request, so that queries which have just found it fresh can finish. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    /** The work is cut into rounds of this length, because a service that stops waits for the current one. */
    private static final Duration ROUND = Duration.ofSeconds(3);

    private final Views views;
    private final ViewRebuilds rebuilds;
    private final ChainedStorageEngine storage;
    private final CommitLog log;
    private final Host host;

    /** @param progress how many of the log's events a rebuild has played; null for a view that is not being rebuilt */
    public record ViewState(String name, @Nullable Long progress, long events) {}

    public ViewRebuilder(Views views, ViewRebuilds rebuilds, ChainedStorageEngine storage, CommitLog log, Host host) {
        this.views = views;
        this.rebuilds = rebuilds;
        this.storage = storage;
        this.log = log;
        this.host = host;
    }

    public List<ViewState> states() {
        Map<String, Long> progress = new HashMap<>();
        rebuilds.all().forEach(rebuild -> progress.put(rebuild.view(), Math.max(0, rebuild.position())));
        long events = log.head().event();
        return views.byName().keySet().stream()
                .sorted()
                .map(name -> new ViewState(name, progress.get(name), events))
                .toList();
    }

    public void ask(String view) {
        if (!views.byName().containsKey(view)) {
            String names = String.join(", ", new TreeSet<>(views.byName().keySet()));
            throw Refusal.of(
                    Refusal.Kind.NOT_FOUND,
                    "view-not-found",
                    "This service has no view '%s'. It has: %s.".formatted(view, names));
        }
        rebuilds.ask(view, host.now());
    }

    /** Works for one round on the rebuilds that were asked for. */
    public void work() {
        if (!views.runsHere()) {
            return;
        }
        Instant until = host.now().plus(ROUND);
        for (ViewRebuilds.Rebuild rebuild : rebuilds.all()) {
            View view = views.byName().get(rebuild.view());
            if (view == null) {
                // Only an earlier release had this view.
                rebuilds.finish(rebuild.view());
            } else if (!host.now().isBefore(rebuild.askedAt().plus(GRACE))) {
                advance(rebuild, view, until);
            }
        }
    }

    private void advance(ViewRebuilds.Rebuild rebuild, View view, Instant until) {
        long position = rebuild.position();
        if (position < 0) {
            LOG.info("Building the view {} again", rebuild.view());
            view.clear();
            position = 0;
            rebuilds.reached(rebuild.view(), position);
        }
        while (views.runsHere() && host.now().isBefore(until)) {
            int played = play(view, position);
            position += played;
            rebuilds.reached(rebuild.view(), position);
            if (played < BATCH) {
                finish(rebuild.view(), view, position);
                return;
            }
        }
    }

    /** Plays the last events while the views are paused, so that none falls between the rebuild and normal updates. */
    private void finish(String name, View view, long position) {
        views.paused(() -> {
            if (play(view, position) < BATCH) {
                rebuilds.finish(name);
                LOG.info("The view {} is built", name);
            }
        });
    }

    private int play(View view, long after) {
        List<LoggedEvent> events = storage.eventsFrom(after + 1).limit(BATCH).toList();
        if (!events.isEmpty()) {
            view.update(events);
        }
        return events.size();
    }
}
