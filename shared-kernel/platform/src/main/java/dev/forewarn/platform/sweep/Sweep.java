package dev.forewarn.platform.sweep;

import java.time.Instant;
import java.util.Collection;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Work that time brings due. Every replica runs it, so it must do no harm when it is repeated. */
public interface Sweep {
    void sweep();

    /**
     * Whether a sweep up to this time may find work, if nothing is written meanwhile. An idle service asks this of the
     * next minute, and leaves out until then a sweep that says no.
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
