package dev.forewarn.platform.sweep;

import dev.forewarn.platform.view.Phases;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.context.SmartLifecycle;

/** Work that a service repeats on a thread of its own while it runs. A failure is logged, and the next round follows. */
public abstract class Repeater implements SmartLifecycle {
    private final String name;
    private final Duration interval;
    private final ScheduledExecutorService thread;
    private volatile boolean running;

    protected Repeater(String name, Duration interval) {
        this.name = name;
        this.interval = interval;
        this.thread = Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, name));
    }

    protected abstract void run();

    /** Does a round now, after any that is under way. */
    public final synchronized void runNow() {
        if (running) {
            Sweep.each(List.of(name), unused -> run());
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public final void start() {
        running = true;
        thread.scheduleWithFixedDelay(this::runNow, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public synchronized void stop() {
        running = false;
        thread.shutdown();
    }

    @Override
    public final boolean isRunning() {
        return running;
    }

    @Override
    public final int getPhase() {
        return Phases.SWEEPS;
    }
}
