package dev.forewarn.lifecycle;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Compares instants. */
public final class Instants {
    private Instants() {}

    public static Instant later(@Nullable Instant one, Instant other) {
        return one != null && one.isAfter(other) ? one : other;
    }
}
