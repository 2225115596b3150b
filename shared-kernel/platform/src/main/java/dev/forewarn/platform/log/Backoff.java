package dev.forewarn.platform.log;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A random pause that grows with each attempt, so that competing writers stop colliding. */
public final class Backoff {
    private static final int LONGEST_DOUBLING = 7;

    private Backoff() {}

    public static void pause(int attempt) {
        long most = TimeUnit.MILLISECONDS.toNanos(1L << Math.min(attempt, LONGEST_DOUBLING));
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(most));
    }
}
