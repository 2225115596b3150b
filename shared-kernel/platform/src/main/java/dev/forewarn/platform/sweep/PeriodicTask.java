package dev.forewarn.platform.sweep;

import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.host.RealHost;
import dev.forewarn.platform.host.Worker;
import dev.forewarn.platform.view.StartupPhases;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/** Work that a service repeats on a thread of its own while it runs. A failure is logged, and the next round follows. */
public abstract class PeriodicTask implements SmartLifecycle {
    private final String name;
    private final Duration interval;
    private volatile @Nullable Worker thread;
    private volatile boolean running;

    protected PeriodicTask(String name, Duration interval) {
        this.name = name;
        this.interval = interval;
    }

    protected abstract void run();

    /** Does a round now, after any that is under way. */
    public final synchronized void runNow() {
        if (running) {
            Sweep.each(List.of(name), unused -> run());
        }
    }

    @Override
    public final void start() {
        startOn(new RealHost());
    }

    public final void startOn(Host host) {
        Worker started = host.worker(name);
        thread = started;
        running = true;
        started.repeat(interval, this::runNow);
    }

    @Override
    public synchronized void stop() {
        running = false;
        if (thread != null) {
            thread.finish();
        }
    }

    @Override
    public final boolean isRunning() {
        return running;
    }

    @Override
    public final int getPhase() {
        return StartupPhases.SWEEPS;
    }
}
