package dev.forewarn.platform.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RealHostTest {
    @Test
    void aTaskThatFailsIsRepeatedAllTheSame() throws InterruptedException {
        CountDownLatch rounds = new CountDownLatch(2);
        Worker worker = new RealHost().worker("failing");

        worker.repeat(Duration.ofMillis(1), () -> {
            rounds.countDown();
            if (rounds.getCount() > 0) {
                throw new IllegalStateException("The broker is away");
            }
        });

        try {
            assertThat(rounds.await(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            worker.abort();
        }
    }
}
