package dev.forewarn.platform.view;

import dev.forewarn.platform.log.LoggedEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.axonframework.eventhandling.EventProcessor;
import org.axonframework.eventhandling.StreamingEventProcessor;
import org.springframework.context.SmartLifecycle;

/** Keeps all views of a service at the head of its log. */
public final class Views implements SmartLifecycle {
    static final String FOLLOWER = "views";

    private final Map<String, View> views = new LinkedHashMap<>();
    private final Rebuilds rebuilds;
    private final Followers followers;
    private final boolean rebuild;
    private final EventProcessor processor;

    /** @param rebuild whether to empty the views and fill them again from the first event */
    public Views(List<View> views, Followers followers, Rebuilds rebuilds, boolean rebuild) {
        for (View view : views) {
            if (this.views.put(nameOf(view), view) != null) {
                throw new IllegalArgumentException("Two views are called " + nameOf(view));
            }
        }
        this.rebuilds = rebuilds;
        this.followers = followers;
        this.rebuild = rebuild;
        this.processor = followers.follower(FOLLOWER, this::update);
    }

    Map<String, View> byName() {
        return views;
    }

    /** Whether this is the replica that keeps them now. */
    boolean keptHere() {
        return processor instanceof StreamingEventProcessor streaming
                && !streaming.processingStatus().isEmpty();
    }

    /** Does something between two batches of events. */
    synchronized void paused(Runnable work) {
        work.run();
    }

    /** A view that is being built again gets these events from the {@link Rebuilder}, in their turn. */
    private synchronized void update(List<LoggedEvent> events) {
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
        processor.start();
    }

    @Override
    public void stop() {
        processor.shutDown();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void stop(Runnable whenStopped) {
        processor.shutdownAsync().whenComplete((done, failure) -> whenStopped.run());
    }

    @Override
    public boolean isRunning() {
        return processor.isRunning();
    }

    @Override
    public int getPhase() {
        return Phases.VIEWS;
    }
}
