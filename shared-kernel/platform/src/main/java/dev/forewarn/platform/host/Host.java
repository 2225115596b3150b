package dev.forewarn.platform.host;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What the platform takes from the machine that it runs on. */
public interface Host {

    /** The time that is shared with other machines. The injected clock, which sets each deadline, may run ahead of it. */
    Instant now();

    /** Waits for something that another thread or process is about to do, and tells whether it came true in time. */
    boolean await(Duration most, BooleanSupplier condition);

    /** Does the work for all items, perhaps at the same time. None is still under way when it returns or throws. */
    <T> void together(List<T> items, Consumer<T> work);

    Worker worker(String name);
}
