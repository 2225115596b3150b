package dev.forewarn.platform.view;

import dev.forewarn.platform.log.LoggedEvent;
import java.util.List;

/** A read model that is derived from the service's log. It may see an event twice, and can be rebuilt from nothing. */
public interface View {
    void update(List<LoggedEvent> events);

    void clear();

    /** Rewrites the rows that an earlier release stored in another form. It runs at each start, before any request. */
    default void upgrade() {}
}
