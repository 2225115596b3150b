package dev.forewarn.platform.decision;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.axonframework.messaging.unitofwork.DefaultUnitOfWork;
import org.axonframework.messaging.unitofwork.UnitOfWork;

/**
 * Lets a decision use a slow result, such as a wait for another service, without holding its locks meanwhile. The
 * attempt is rolled back, the result is fetched, and the decision starts again with the result at hand.
 */
public final class Prerequisites {
    private static final String RESOURCE = Prerequisites.class.getName();

    private final Map<Object, Object> results = new HashMap<>();

    /** Aborts an attempt that needs a result which has not been fetched yet. */
    static final class Missing extends RuntimeException {

        private final transient Runnable supply;

        private Missing(Runnable supply) {
            super(null, null, false, false);
            this.supply = supply;
        }
    }

    Prerequisites() {}

    /** Returns the result of {@code waiting}. Within a decision, all calls with the same key share one result. */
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

    UnitOfWork<?> startWork() {
        UnitOfWork<?> work = DefaultUnitOfWork.startAndGet(null);
        work.resources().put(RESOURCE, this);
        return work;
    }

    /** Repeats an attempt, and fetches each result that it lacks, until it completes. */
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
