package dev.forewarn.platform.view;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for something that another thread or replica is about to do. */
public final class Patience {
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(25);

    private Patience() {}

    /** Tells whether the condition came true in time. */
    public static boolean await(Duration most, BooleanSupplier condition) {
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
}
