package dev.forewarn.migration.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ClusterPollerTest {
    private static final Instant START = Instant.parse("2031-01-08T09:00:00Z");
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    private final Semaphore answers = new Semaphore(0);
    private final AtomicBoolean away = new AtomicBoolean();
    private final AtomicInteger polls = new AtomicInteger();
    private final ClusterPoller poller = new ClusterPoller("main", this::poll, INTERVAL);

    @AfterEach
    void stop() {
        answers.release(10);
        poller.close();
    }

    @Test
    void aRoutinePollIsNotWaitedFor() {
        completePollAt(START);

        assertThat(poller.pollIfDue(START.plus(INTERVAL))).isDone();
    }

    @Test
    void aPollAfterAJumpIsWaitedFor() {
        completePollAt(START);
        completePollAt(START.plus(Duration.ofDays(14)));

        assertThat(polls).hasValue(2);
    }

    @Test
    void aClusterThatIsAwayIsNeverWaitedFor() {
        away.set(true);
        completePollAt(START);

        assertThat(poller.reached()).isFalse();
        assertThat(poller.pollIfDue(START.plus(Duration.ofDays(14)))).isDone();
    }

    private void completePollAt(Instant now) {
        CompletableFuture<?> awaited = poller.pollIfDue(now);
        assertThat(awaited).isNotDone();
        answers.release();
        awaited.join();
    }

    private void poll() {
        answers.acquireUninterruptibly();
        polls.incrementAndGet();
        if (away.get()) {
            throw new ClusterUnreachableException(new IOException("no answer"));
        }
    }
}
