package dev.forewarn.platform.sweep;

import java.time.Instant;
import java.util.Collection;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** A periodic job that acts on what has come due. Every replica runs it, so it must be idempotent. */
public interface Sweep {
    void sweep();

    /**
     * Returns false if the sweep can find no work up to this time, unless data changes. An idle service then skips it
     * for the next minute.
     */
    default boolean mayHaveWorkBy(Instant time) {
        return true;
    }

    /** Handles each item, so that one that fails holds up no other. */
    static <T> void each(Collection<T> due, Consumer<T> action) {
        for (T item : due) {
            try {
                action.accept(item);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(Sweep.class).warn("Could not sweep {}; the next sweep tries again", item, e);
            }
        }
    }
}
