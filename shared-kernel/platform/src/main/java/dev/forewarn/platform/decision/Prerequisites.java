package dev.forewarn.platform.decision;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.axonframework.messaging.unitofwork.DefaultUnitOfWork;
import org.axonframework.messaging.unitofwork.UnitOfWork;

/**
 * What a decision turns out to need, and must not wait for while it holds its locks. The decision is dropped, the
 * waiting is done, and the decision starts again with the result at hand.
 */
public final class Prerequisites {
    private static final String RESOURCE = Prerequisites.class.getName();

    private final Map<Object, Object> results = new HashMap<>();

    /** Ends an attempt that lacks a result. */
    static final class Missing extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Runnable supply;

        private Missing(Runnable supply) {
            super(null, null, false, false);
            this.supply = supply;
        }
    }

    Prerequisites() {}

    /** @param key is the same for all calls in a decision that need the same result */
    @SuppressWarnings("unchecked")
    public static <V> V of(Object key, Supplier<V> waiting) {
        if (!CurrentUnitOfWork.isStarted()) {
            return waiting.get();
        }
        Prerequisites own = requireNonNull(CurrentUnitOfWork.get().getResource(RESOURCE));
        V result = (V) own.results.get(key);
        if (result == null) {
            throw new Missing(() -> own.results.put(key, waiting.get()));
        }
        return result;
    }

    /** Starts the unit of work of one attempt. */
    UnitOfWork<?> startWork() {
        UnitOfWork<?> work = DefaultUnitOfWork.startAndGet(null);
        work.resources().put(RESOURCE, this);
        return work;
    }

    /** Repeats an attempt until it has all that it needs. */
    <R> R supplyTo(Supplier<R> attempt) {
        while (true) {
            try {
                return attempt.get();
            } catch (Missing missing) {
                missing.supply.run();
            }
        }
    }
}
