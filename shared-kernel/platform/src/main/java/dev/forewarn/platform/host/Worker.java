package dev.forewarn.platform.host;

import java.time.Duration;
import java.util.concurrent.Executor;

/** Runs one task at a time, apart from whoever hands it over. */
public interface Worker extends Executor {

    /** Runs a task at once, and again after each pause, even if it has failed. */
    void repeat(Duration pause, Runnable task);

    /** Takes no more tasks and repeats none, and lets those that it has run to their end. */
    void finish();

    /** Drops the tasks that wait, and interrupts the one that runs. */
    void abort();
}
