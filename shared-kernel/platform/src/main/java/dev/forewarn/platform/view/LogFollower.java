package dev.forewarn.platform.view;

import dev.forewarn.platform.log.LoggedEvent;
import java.util.List;
import org.axonframework.eventhandling.EventProcessor;
import org.axonframework.eventhandling.StreamingEventProcessor;
import org.springframework.context.SmartLifecycle;

/** A bean that follows the log under a token of its own, for as long as its service runs. */
public abstract class LogFollower implements SmartLifecycle {
    private final EventProcessor processor;

    protected LogFollower(String name, LogFollowers followers) {
        this.processor = followers.follower(name, this::follow);
    }

    /** A batch that fails comes again. */
    protected abstract void follow(List<LoggedEvent> events);

    /** Whether this is the replica that follows now. */
    final boolean keptHere() {
        return processor instanceof StreamingEventProcessor streaming
                && !streaming.processingStatus().isEmpty();
    }

    @Override
    public void start() {
        processor.start();
    }

    @Override
    public final void stop() {
        processor.shutDown();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public final void stop(Runnable whenStopped) {
        processor.shutdownAsync().whenComplete((done, failure) -> whenStopped.run());
    }

    @Override
    public final boolean isRunning() {
        return processor.isRunning();
    }

    @Override
    public final int getPhase() {
        return StartupPhases.VIEWS;
    }
}
