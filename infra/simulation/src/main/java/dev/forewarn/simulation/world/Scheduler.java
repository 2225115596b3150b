package dev.forewarn.simulation.world;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;

/** The one thread and the one clock. It runs jobs that are ready in a random order, and each takes a millisecond. */
final class Scheduler implements InstantSource {
    private static final Duration JOB = Duration.ofMillis(1);
    private static final Duration SLOW_WORK = Duration.ofMillis(60);
    private static final Duration IDLE = Duration.ofMillis(700);

    private final Random random;
    private final List<Job> idle = new ArrayList<>();
    private Instant now = Instant.parse("2031-03-09T12:00:00Z");

    Scheduler(Random random) {
        this.random = random;
    }

    void add(Job job) {
        idle.add(job);
    }

    void advance(Duration by) {
        now = now.plus(by);
    }

    /** Work now and then takes longer than a backlog's turn, so that a backlog lasts. */
    void dawdle() {
        if (random.nextBoolean()) {
            advance(SLOW_WORK);
        }
    }

    /** Tells whether any job was ready. */
    boolean runOne() {
        List<Job> ready = idle.stream().filter(Job::ready).toList();
        if (ready.isEmpty()) {
            return false;
        }
        Job job = ready.get(random.nextInt(ready.size()));
        // Others run while it waits, and it must not be among them.
        idle.remove(job);
        advance(JOB);
        job.run();
        idle.add(job);
        return true;
    }

    /** While one thread waits, the others go on. */
    boolean await(Duration most, BooleanSupplier condition) {
        if (CurrentUnitOfWork.isStarted()) {
            throw new AssertionError("A decision waits for other threads while it holds its locks");
        }
        Instant giveUpAt = now.plus(most);
        while (!condition.getAsBoolean()) {
            if (now.isAfter(giveUpAt)) {
                return false;
            }
            if (!runOne()) {
                advance(IDLE);
            }
        }
        return true;
    }

    @Override
    public Instant instant() {
        return now;
    }
}
