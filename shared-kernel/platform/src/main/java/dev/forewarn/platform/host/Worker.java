package dev.forewarn.platform.host;

import java.time.Duration;
import java.util.concurrent.Executor;

/** Runs tasks in the background, one at a time. */
public interface Worker extends Executor {

    /** Runs a task at once, and again after each pause, even if it has failed. */
    void repeat(Duration pause, Runnable task);

    /** Stops taking and repeating tasks, and lets those that it already has run to their end. */
    void finish();

    /** Drops the tasks that wait, and interrupts the one that runs. */
    void abort();
}
