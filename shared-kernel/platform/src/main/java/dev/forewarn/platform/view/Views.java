package dev.forewarn.platform.view;

import java.util.List;
import org.axonframework.eventhandling.EventProcessor;
import org.springframework.context.SmartLifecycle;

/** Keeps all views of a service at the head of its log. */
public final class Views implements SmartLifecycle {
    static final String FOLLOWER = "views";

    private final List<View> views;
    private final Followers followers;
    private final boolean rebuild;
    private final EventProcessor processor;

    /** @param rebuild whether to empty the views and fill them again from the first event */
    public Views(List<View> views, Followers followers, boolean rebuild) {
        this.views = views;
        this.followers = followers;
        this.rebuild = rebuild;
        this.processor = followers.follower(FOLLOWER, events -> views.forEach(view -> view.update(events)));
    }

    @Override
    public void start() {
        if (rebuild) {
            followers.rewind(FOLLOWER);
            views.forEach(View::clear);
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
