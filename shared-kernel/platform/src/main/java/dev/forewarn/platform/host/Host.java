package dev.forewarn.platform.host;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Real time and threads. The platform gets both through this interface, so that the simulation can control them. */
public interface Host {

    /** Returns the real time. The injected {@code Clock}, which sets deadlines, may run ahead of it. */
    Instant now();

    /** Waits for another thread or process to make the condition true. Returns false if the time runs out. */
    boolean await(Duration most, BooleanSupplier condition);

    /** Does the work for all items, perhaps at the same time. None is still under way when it returns or throws. */
    <T> void together(List<T> items, Consumer<T> work);

    Worker worker(String name);
}
