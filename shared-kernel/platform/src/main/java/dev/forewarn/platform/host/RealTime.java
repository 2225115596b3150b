package dev.forewarn.platform.host;

import java.time.Instant;

/** {@link Host#now}, for code that only ever runs on a real host. The injected clock may run ahead of it. */
public final class RealTime {

    private RealTime() {}

    public static Instant now() {
        return Instant.now();
    }
}
