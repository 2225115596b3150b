package dev.forewarn.platform.view;

import dev.forewarn.platform.log.LoggedEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Feeds the log's events to all views of a service. */
public final class Views extends LogFollower {
    static final String FOLLOWER = "views";

    private final Map<String, View> views = new LinkedHashMap<>();
    private final ViewRebuilds rebuilds;
    private final LogFollowers followers;
    private final boolean rebuild;

    /** @param rebuild whether to empty the views and fill them again from the first event */
    public Views(List<View> views, LogFollowers followers, ViewRebuilds rebuilds, boolean rebuild) {
        super(FOLLOWER, followers);
        for (View view : views) {
            if (this.views.put(nameOf(view), view) != null) {
                throw new IllegalArgumentException("Two views are called " + nameOf(view));
            }
        }
        this.rebuilds = rebuilds;
        this.followers = followers;
        this.rebuild = rebuild;
    }

    Map<String, View> byName() {
        return views;
    }

    /** Runs work while no batch of events is being applied. */
    synchronized void paused(Runnable work) {
        work.run();
    }

    /** Skips a view that is being rebuilt, which gets these events from the {@link ViewRebuilder} in their order. */
    @Override
    protected synchronized void follow(List<LoggedEvent> events) {
        Set<String> rebuilding = rebuilds.names();
        views.forEach((name, view) -> {
            if (!rebuilding.contains(name)) {
                view.update(events);
            }
        });
    }

    private static String nameOf(View view) {
        return view.getClass().getSimpleName().replaceAll("(?<=.)[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }

    @Override
    public void start() {
        if (rebuild) {
            followers.rewind(FOLLOWER);
            views.values().forEach(View::clear);
        }
        views.values().forEach(View::upgrade);
        super.start();
    }
}
