package dev.forewarn.platform.view;

import dev.forewarn.platform.log.LoggedEvent;
import java.util.List;
import java.util.function.Consumer;
import org.axonframework.eventhandling.EventProcessor;

/**
 * Makes the event processors that follow the log. Each runs on one replica at a time. A batch that fails is tried
 * again, and the tracking token moves only after it has succeeded.
 */
public interface LogFollowers {

    EventProcessor follower(String name, Consumer<List<LoggedEvent>> onBatch);

    /** Returns the number of the last event that a follower has finished, on whichever replica. */
    long position(String name);

    /** Resets a follower that is not running, so that it starts from the first event. */
    void rewind(String name);
}
