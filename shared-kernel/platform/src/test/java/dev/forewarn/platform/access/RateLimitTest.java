package dev.forewarn.platform.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RateLimitTest {
    /** Close to where the count of nanoseconds wraps round. */
    private final AtomicLong now =
            new AtomicLong(Long.MAX_VALUE - Duration.ofSeconds(5).toNanos());

    private final RateLimit limit = new RateLimit(now::get);

    @Test
    void aMinutesAllowanceCanBeUsedAtOnceAndRefillsEvenly() {
        assertThat(admitted("a", 6, 10)).isEqualTo(6);
        assertThat(limit.take("a", 6)).contains(Duration.ofSeconds(10));
        assertThat(admitted("b", 6, 10)).isEqualTo(6);

        now.addAndGet(Duration.ofSeconds(10).toNanos() - 1);
        assertThat(limit.take("a", 6)).contains(Duration.ofNanos(1));
        now.incrementAndGet();
        assertThat(admitted("a", 6, 10)).isEqualTo(1);

        now.addAndGet(Duration.ofDays(1).toNanos());
        assertThat(admitted("a", 6, 10)).isEqualTo(6);
    }

    @Test
    void threadsThatShareAKeyGetExactlyItsAllowance() {
        assertThat(admitted("fleet", 70_001, 100_000)).isEqualTo(70_001);
    }

    private long admitted(String caller, int perMinute, int requests) {
        return IntStream.range(0, requests)
                .parallel()
                .filter(n -> limit.take(caller, perMinute).isEmpty())
                .count();
    }
}
