package dev.forewarn.platform.host;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The system's clock, and a thread for each worker from its first task on. */
public final class RealHost implements Host {
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(25);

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
    public Worker worker(String name) {
        return new OwnThread(Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, name)));
    }

    private record OwnThread(ScheduledExecutorService thread) implements Worker {

        @Override
        public void execute(Runnable task) {
            thread.execute(task);
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        public void repeat(Duration pause, Runnable task) {
            thread.scheduleWithFixedDelay(task, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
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
