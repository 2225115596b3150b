package dev.forewarn.migration.news;

import dev.forewarn.events.SubjectEvent;
import dev.forewarn.migration.read.Read;
import dev.forewarn.migration.read.ReadIntake;
import dev.forewarn.migration.tally.ReadSource;
import dev.forewarn.platform.messaging.Reaction;
import java.util.List;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Counts a consumer that fetched a schema as a reader of its major. */
@Component
class FetchNews implements Reaction.Listener {
    /** Clients keep a schema for ever, so silence from this source means nothing. */
    private static final ReadSource FETCHES = new ReadSource("schema-registry", false, null);

    private final ReadIntake intake;

    FetchNews(ReadIntake intake) {
        this.intake = intake;
    }

    @Override
    public List<Reaction<?>> reactions() {
        return List.of(new Reaction<>(
                SubjectEvent.SchemaFetched.class,
                (fetched, message) -> intake.takeFromMessage(
                        FETCHES,
                        new Read(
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
