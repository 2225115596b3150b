package dev.forewarn.migration.handler;

import dev.forewarn.events.SubjectEvent;
import dev.forewarn.migration.read.ReadIntake;
import dev.forewarn.migration.read.ReportedRead;
import dev.forewarn.migration.store.ReadSource;
import dev.forewarn.platform.messaging.EventHandler;
import java.util.List;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Counts a consumer that fetched a schema as a reader of its major. */
@Component
record SchemaFetchHandler(ReadIntake intake) implements EventHandler.Provider {
    /** Clients keep a schema for ever, so silence from this source means nothing. */
    private static final ReadSource FETCHES = new ReadSource("schema-registry", false, null);

    @Override
    public List<EventHandler<?>> handlers() {
        return List.of(new EventHandler<>(
                SubjectEvent.SchemaFetched.class,
                (fetched, message) -> intake.takeFromMessage(
                        FETCHES,
                        new ReportedRead(
                                fetched.contract().value(),
                                fetched.major(),
                                null,
                                fetched.consumer().name(),
                                Objects.toString(fetched.consumer().team(), null),
                                null,
                                message.at(),
                                1L))));
    }
}
