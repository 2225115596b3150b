package dev.forewarn.platform.view;

import dev.forewarn.platform.log.LoggedEvent;
import java.util.List;
import java.util.function.Consumer;
import org.axonframework.eventhandling.EventProcessor;

/**
 * Makes processors that follow the log. Of all replicas one runs each. A batch that fails is tried again, and its token
 * moves only after it is done.
 */
public interface LogFollowers {

    EventProcessor follower(String name, Consumer<List<LoggedEvent>> onBatch);

    /** The number of the last event that a follower has finished, on whichever replica. */
    long position(String name);

    /** Has a follower that is not running start from the first event. */
    void rewind(String name);
}
