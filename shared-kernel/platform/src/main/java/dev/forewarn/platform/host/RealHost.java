package dev.forewarn.platform.host;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** The production {@link Host}: the system's clock, and one thread for each worker. */
public final class RealHost implements Host {
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int HELPERS = 16;

    private final ThreadPoolExecutor helpers = new ThreadPoolExecutor(
            HELPERS, HELPERS, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), RealHost::helper);

    public RealHost() {
        helpers.allowCoreThreadTimeOut(true);
    }

    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    public boolean await(Duration most, BooleanSupplier condition) {
        long giveUpAt = System.nanoTime() + most.toNanos();
        long pause = TimeUnit.MILLISECONDS.toNanos(2);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - giveUpAt > 0) {
                return false;
            }
            LockSupport.parkNanos(pause);
            pause = Math.min(pause * 5 / 4, LONGEST_PAUSE);
        }
        return true;
    }

    @Override
    public <T> void together(List<T> items, Consumer<T> work) {
        if (items.size() == 1) {
            work.accept(items.get(0));
            return;
        }
        try {
            CompletableFuture.allOf(items.stream()
                            .map(item -> CompletableFuture.runAsync(() -> work.accept(item), helpers))
                            .toArray(CompletableFuture[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    @Override
    public Worker worker(String name) {
        return new OwnThread(Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, name)));
    }

    /** A helper is named after the thread that it helps, so that a log line shows which service wrote it. */
    private static Thread helper(Runnable task) {
        Thread helper = new Thread(task, Thread.currentThread().getName() + "-helper");
        helper.setDaemon(true);
        return helper;
    }

    private record OwnThread(ScheduledExecutorService thread) implements Worker {

        @Override
        public void execute(Runnable task) {
            thread.execute(task);
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        public void repeat(Duration pause, Runnable task) {
            thread.scheduleWithFixedDelay(() -> attempt(task), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
        }

        /** Catches failures, because an executor silently stops repeating a task that has thrown. */
        private static void attempt(Runnable task) {
            try {
                task.run();
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(Worker.class).warn("A round failed; the next one tries again", e);
            }
        }

        @Override
        public void finish() {
            thread.shutdown();
        }

        @Override
        public void abort() {
            thread.shutdownNow();
        }
    }
}
