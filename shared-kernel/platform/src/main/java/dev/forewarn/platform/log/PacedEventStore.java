package dev.forewarn.platform.log;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventsourcing.eventstore.EmbeddedEventStore;

/**
 * Wakes the log's followers after a commit, unless all its events are {@link BulkEvent}, or another commit is under way
 * and can wake them for both. Their next poll finds whatever they were not woken for.
 */
public final class PacedEventStore extends EmbeddedEventStore {
    private final AtomicInteger underWay = new AtomicInteger();

    public PacedEventStore(EmbeddedEventStore.Builder builder) {
        super(builder);
    }

    @Override
    protected void prepareCommit(List<? extends EventMessage<?>> events) {
        underWay.incrementAndGet();
        try {
            super.prepareCommit(events);
        } finally {
            underWay.decrementAndGet();
        }
    }

    @Override
    protected void afterCommit(List<? extends EventMessage<?>> events) {
        if (underWay.get() == 0 && !events.stream().allMatch(event -> event.getPayload() instanceof BulkEvent)) {
            super.afterCommit(events);
        }
    }
}
