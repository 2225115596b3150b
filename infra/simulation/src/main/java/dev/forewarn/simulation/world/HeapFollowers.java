package dev.forewarn.simulation.world;

import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.LogFollowers;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.axonframework.common.Registration;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.EventProcessor;
import org.axonframework.messaging.MessageHandlerInterceptor;

/** Followers as jobs of the scheduler, in batches of any size. */
record HeapFollowers(SimulatedService service, SimulatedHost machine, Supplier<ChainedStorageEngine> storage)
        implements LogFollowers {

    @Override
    public EventProcessor follower(String name, Consumer<List<LoggedEvent>> onBatch) {
        ReadOffset line = service.line(name);
        return new Follower(
                name,
                () -> machine.spawn(() -> service.ledBy(machine) && line.moves(service.events()), () -> {
                    List<LoggedEvent> batch = service.eventsAfter(line.position(), storage.get());
                    onBatch.accept(batch);
                    // Storing its token is a write like any other.
                    machine.write(() -> name);
                    line.advance(batch.size());
                }));
    }

    @Override
    public long position(String name) {
        machine.read();
        return service.line(name).position();
    }

    @Override
    public void rewind(String name) {
        service.line(name).rewind(Integer.MAX_VALUE);
    }

    /** It is only ever started: a simulated process ends by being killed. */
    private record Follower(String name, Runnable starting) implements EventProcessor {

        @Override
        public String getName() {
            return name;
        }

        @Override
        public void start() {
            starting.run();
        }

        @Override
        public boolean isRunning() {
            return true;
        }

        @Override
        public boolean isError() {
            return false;
        }

        @Override
        public void shutDown() {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<MessageHandlerInterceptor<? super EventMessage<?>>> getHandlerInterceptors() {
            return List.of();
        }

        @Override
        public Registration registerHandlerInterceptor(MessageHandlerInterceptor<? super EventMessage<?>> interceptor) {
            throw new UnsupportedOperationException();
        }
    }
}
