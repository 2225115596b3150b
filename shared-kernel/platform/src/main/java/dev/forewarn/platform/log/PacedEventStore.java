package dev.forewarn.platform.log;

import java.util.List;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventsourcing.eventstore.EmbeddedEventStore;

/** Wakes the log's followers after each commit, unless all its events are {@link Unhurried}. */
public final class PacedEventStore extends EmbeddedEventStore {
    public PacedEventStore(EmbeddedEventStore.Builder builder) {
        super(builder);
    }

    @Override
    protected void afterCommit(List<? extends EventMessage<?>> events) {
        if (!events.stream().allMatch(event -> event.getPayload() instanceof Unhurried)) {
            super.afterCommit(events);
        }
    }
}
