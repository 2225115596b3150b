package dev.forewarn.simulation.world;

import dev.forewarn.fixture.service.StartOnlyProcessor;
import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.LogFollowers;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.axonframework.eventhandling.EventProcessor;

/** Followers as jobs of the scheduler, in batches of any size. */
record HeapFollowers(SimulatedService service, SimulatedHost machine, Supplier<ChainedStorageEngine> storage)
        implements LogFollowers {

    @Override
    public EventProcessor follower(String name, Consumer<List<LoggedEvent>> onBatch) {
        ReadOffset line = service.line(name);
        return new StartOnlyProcessor(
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
}
