package dev.forewarn.platform.log;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/**
 * Looks up whether a key is in the log, with one query for many callers. Callers that arrive during a query share the
 * next one. So each answer comes from a query that began after the call, and is never stale.
 */
final class SharedLookup {
    private final UnaryOperator<Set<String>> query;
    private final Duration timeout;

    private Batch gathering = new Batch(CompletableFuture.completedFuture(Set.of()));

    private record Batch(Set<String> keys, CompletableFuture<?> before, CompletableFuture<Set<String>> taken) {
        Batch(CompletableFuture<?> before) {
            this(new HashSet<>(), before, new CompletableFuture<>());
        }
    }

    /**
     * @param query finds which of some keys are taken
     * @param timeout how long a query waits for the one before it, which may be stuck on a server that has gone
     */
    SharedLookup(UnaryOperator<Set<String>> query, Duration timeout) {
        this.query = query;
        this.timeout = timeout;
    }

    boolean taken(String key) {
        Batch batch;
        boolean first;
        synchronized (this) {
            batch = gathering;
            first = batch.keys().isEmpty();
            batch.keys().add(key);
        }
        if (first) {
            send(batch);
        }
        try {
            return batch.taken().join().contains(key);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    private void send(Batch batch) {
        batch.before()
                .handle((answer, failure) -> true)
                .completeOnTimeout(false, timeout.toNanos(), TimeUnit.NANOSECONDS)
                .join();
        synchronized (this) {
            gathering = new Batch(batch.taken());
        }
        try {
            batch.taken().complete(query.apply(batch.keys()));
        } catch (RuntimeException | Error failure) {
            batch.taken().completeExceptionally(failure);
            throw failure;
        }
    }
}
