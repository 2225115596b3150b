package dev.forewarn.platform.sweep;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Runs a service's sweeps, in their order. Whoever moves the clock calls {@link #runNow}. */
public final class Sweeper extends PeriodicTask {
    private static final Duration LOOK_AHEAD = Duration.ofMinutes(1);

    private final List<Sweep> sweeps;
    private final Clock clock;
    private final LongSupplier dataVersion;
    private final Map<Sweep, Instant> noWorkUntil = new HashMap<>();
    private long versionSeen;

    /** @param dataVersion a positive number that stays the same only while the service's data is known not to change */
    public Sweeper(List<Sweep> sweeps, Duration interval, Clock clock, LongSupplier dataVersion) {
        super("sweeper", interval);
        this.sweeps = sweeps;
        this.clock = clock;
        this.dataVersion = dataVersion;
    }

    @Override
    protected void run() {
        Sweep.each(sweeps, sweep -> {
            long version = dataVersion.getAsLong();
            boolean idle = version == versionSeen;
            if (!idle) {
                noWorkUntil.clear();
                versionSeen = version;
            }
            Instant now = clock.instant();
            if (now.isBefore(noWorkUntil.getOrDefault(sweep, Instant.MIN))) {
                return;
            }
            sweep.sweep();
            if (idle && !sweep.mayHaveWorkBy(now.plus(LOOK_AHEAD))) {
                noWorkUntil.put(sweep, now.plus(LOOK_AHEAD));
            }
        });
    }
}
