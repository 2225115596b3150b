package dev.forewarn.migration.store;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where reads come from.
 *
 * @param expected whether it reports all the time, so that its silence means that it is broken
 * @param staleAfter how long it may be silent, if it has a view of its own; the operator's settings come first
 */
public record ReadSource(
        String name, boolean expected, @Nullable Duration staleAfter) {
    /** Consumers that report their own reads. One that says nothing may simply not be reading. */
    public static final ReadSource API = new ReadSource("api", false, null);

    public static ReadSource expected(String name) {
        return new ReadSource(name, true, null);
    }
}
