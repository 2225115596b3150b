package dev.forewarn.migration.store;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A source of reads, such as a Kafka cluster or a warehouse's query log.
 *
 * @param expected whether it reports all the time, so that its silence means that it is broken
 * @param staleAfter how long it may be silent, or null for the default; a setting for its name overrides this
 */
public record ReadSource(
        String name, boolean expected, @Nullable Duration staleAfter) {
    /** The source for consumers that report their own reads. Its silence may only mean that nobody is reading. */
    public static final ReadSource API = new ReadSource("api", false, null);

    public static ReadSource expected(String name) {
        return new ReadSource(name, true, null);
    }
}
