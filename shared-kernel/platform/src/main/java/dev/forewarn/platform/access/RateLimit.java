package dev.forewarn.platform.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Gives each caller a minute's allowance, which it may use at once and which refills evenly. All that is kept of a caller
 * is the time at which its allowance is full again, so a request costs one compare-and-set.
 */
final class RateLimit {
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();

    private final LongSupplier nanoTime;
    private final Cache<String, AtomicLong> fullAt =
            Caffeine.newBuilder().maximumSize(100_000).build();

    RateLimit(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** Counts a request, or returns how long it must wait. A request that must wait uses none of the allowance. */
    Optional<Duration> take(String caller, int perMinute) {
        long now = nanoTime.getAsLong();
        AtomicLong full = fullAt.get(caller, unused -> new AtomicLong(now));
        long cost = MINUTE / perMinute;
        while (true) {
            long before = full.get();
            long used = Math.max(before - now, 0) + cost;
            if (used > cost * perMinute) {
                return Optional.of(Duration.ofNanos(used - cost * perMinute));
            }
            if (full.compareAndSet(before, now + used)) {
                return Optional.empty();
            }
        }
    }
}
