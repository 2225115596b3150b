package dev.forewarn.platform.view;

import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.host.RealHost;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits in real time, for code that only ever runs on a real {@link Host}. */
public final class RealTimeWait {
    private RealTimeWait() {}

    /** Tells whether the condition came true in time. */
    public static boolean await(Duration most, BooleanSupplier condition) {
        return new RealHost().await(most, condition);
    }
}
