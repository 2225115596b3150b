package dev.forewarn.platform.host;

import java.time.Instant;

/** The real time, for code that has no {@link Host}. The injected {@code Clock} may run ahead of it. */
public final class RealTime {

    private RealTime() {}

    public static Instant now() {
        return Instant.now();
    }
}
