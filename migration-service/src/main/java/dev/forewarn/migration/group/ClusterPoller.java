package dev.forewarn.migration.group;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Schedules the polls of one cluster by the injected clock, and runs them on a thread of its own. */
final class ClusterPoller implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterPoller.class);
    private static final CompletableFuture<?> NOTHING = CompletableFuture.completedFuture(true);

    private final String cluster;
    private final Runnable poll;
    private final Duration interval;
    private final ExecutorService thread;
    private CompletableFuture<?> latest = NOTHING;
    private Instant lastStart = Instant.EPOCH;
    private volatile @Nullable String failure;

    ClusterPoller(String cluster, Runnable poll, Duration interval) {
        this.cluster = cluster;
        this.poll = poll;
        this.interval = interval;
        this.thread = Executors.newSingleThreadExecutor(task -> new Thread(task, "kafka-" + cluster));
    }

    /**
     * Starts a poll if one is due. It returns that poll for the caller to wait for only after a start or a jump of the
     * clock, which would otherwise make a healthy cluster look stale, and never for a cluster that is known to be down.
     */
    synchronized CompletableFuture<?> pollIfDue(Instant now) {
        Instant due = lastStart.plus(interval);
        boolean overdue = reached() && !now.isBefore(due.plus(interval));
        if (overdue || (latest.isDone() && !now.isBefore(due))) {
            lastStart = now;
            latest = CompletableFuture.runAsync(this::pollOnce, thread);
        } else if (!latest.isDone()) {
            lastStart = now;
        }
        return overdue ? latest : NOTHING;
    }

    boolean reached() {
        return failure == null;
    }

    String cluster() {
        return cluster;
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void pollOnce() {
        try {
            poll.run();
            if (!reached()) {
                LOG.info("The Kafka cluster '{}' is watched again", cluster);
            }
            failure = null;
        } catch (RuntimeException e) {
            String why = String.valueOf(e.getMessage());
            if (!why.equals(failure) && !thread.isShutdown()) {
                LOG.warn("Cannot watch the Kafka cluster '{}': {}", cluster, why);
            }
            failure = why;
        }
    }
}
