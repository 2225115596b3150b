package dev.forewarn.notification.carrier;

import java.time.Clock;
import java.time.Instant;

/** The time that is shared with other machines. The injected clock, which sets each deadline, may run ahead of it. */
public final class RealTime {
    private static final Clock CLOCK = Clock.systemUTC();

    private RealTime() {}

    public static Instant now() {
        return CLOCK.instant();
    }
}
