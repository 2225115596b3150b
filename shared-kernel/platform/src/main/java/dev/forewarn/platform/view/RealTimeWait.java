package dev.forewarn.platform.view;

import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.host.RealHost;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for a condition in real time, for code that has no {@link Host}. */
public final class RealTimeWait {
    private RealTimeWait() {}

    /** Returns false if the time runs out. */
    public static boolean await(Duration most, BooleanSupplier condition) {
        return new RealHost().await(most, condition);
    }
}
