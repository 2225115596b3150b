package dev.forewarn.simulation.world;

import com.mongodb.MongoException;
import dev.forewarn.fixture.heap.HeapConnection;
import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.host.Worker;
import dev.forewarn.platform.log.LogUnavailableException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one process has of the world: time, threads and a connection to its database, until it is killed. */
final class SimulatedHost implements Host, HeapConnection {
    private final Scheduler scheduler;
    private boolean alive = true;
    private @Nullable WriteFault coming;
    private int writesBefore;

    SimulatedHost(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    boolean alive() {
        return alive;
    }

    void kill() {
        alive = false;
    }

    /** @param mishap none calls off the one that is coming */
    void expect(@Nullable WriteFault mishap, int afterWrites) {
        coming = mishap;
        writesBefore = afterWrites;
    }

    /** Gives a job a thread. A round that a fault cuts short has no further effect, and the job is ready again. */
    void spawn(BooleanSupplier ready, Runnable round) {
        scheduler.add(new Job() {
            @Override
            public boolean ready() {
                return alive && ready.getAsBoolean();
            }

            @Override
            public void run() {
                survives(round);
            }
        });
    }

    /** Tells whether the work came to its end, and met none of the simulated faults. */
    static boolean survives(Runnable work) {
        try {
            work.run();
            return true;
        } catch (KilledError | MongoException | LogUnavailableException fault) {
            return false;
        }
    }

    static boolean isSimulatedFault(Throwable failure) {
        return failure instanceof KilledError
                || failure instanceof MongoException
                || failure instanceof LogUnavailableException;
    }

    @Override
    public Instant now() {
        return scheduler.instant();
    }

    @Override
    public boolean await(Duration most, BooleanSupplier condition) {
        return scheduler.await(most, condition);
    }

    @Override
    public <T> void together(List<T> items, Consumer<T> work) {
        scheduler.dawdle();
        items.forEach(work);
    }

    @Override
    public Worker worker(String name) {
        return new Worker() {
            @Override
            public void execute(Runnable task) {
                task.run();
            }

            @Override
            public void repeat(Duration pause, Runnable task) {
                Instant[] due = {now()};
                spawn(() -> !now().isBefore(due[0]), () -> {
                    task.run();
                    due[0] = now().plus(pause);
                });
            }

            @Override
            public void finish() {
                kill();
            }

            @Override
            public void abort() {
                kill();
            }
        };
    }

    @Override
    public void read() {
        if (!alive) {
            throw new KilledError();
        }
    }

    @Override
    @SuppressWarnings("ReturnValueIgnored") // That answer is lost.
    public <T> T write(Supplier<T> write) {
        WriteFault mishap = coming;
        if (mishap == null || writesBefore-- > 0) {
            return write.get();
        }
        coming = null;
        if (mishap == WriteFault.ANSWER_LOST || mishap == WriteFault.KILLED_AFTER) {
            write.get();
        }
        if (mishap == WriteFault.KILLED_BEFORE || mishap == WriteFault.KILLED_AFTER) {
            kill();
            throw new KilledError();
        }
        throw new MongoException("The connection broke");
    }
}
