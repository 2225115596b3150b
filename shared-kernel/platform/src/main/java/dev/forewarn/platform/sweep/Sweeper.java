package dev.forewarn.platform.sweep;

import java.time.Duration;
import java.util.List;

/** Runs a service's sweeps, in their order. Whoever moves the clock calls {@link #runNow}. */
public final class Sweeper extends Repeater {
    private final List<Sweep> sweeps;

    public Sweeper(List<Sweep> sweeps, Duration interval) {
        super("sweeper", interval);
        this.sweeps = sweeps;
    }

    @Override
    protected void run() {
        Sweep.each(sweeps, Sweep::sweep);
    }
}
