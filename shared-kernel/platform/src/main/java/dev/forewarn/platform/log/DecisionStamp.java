package dev.forewarn.platform.log;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.jspecify.annotations.Nullable;

/** Who made a decision, and when (H1). The unit of work carries it to the log, which writes it on each event. */
public record DecisionStamp(
        Instant at,
        String actor,
        @Nullable TeamId team,
        @Nullable Receipt receipt) {
    private static final String RESOURCE = DecisionStamp.class.getName();

    public void putOnCurrentUnitOfWork() {
        CurrentUnitOfWork.get().resources().put(RESOURCE, this);
    }

    static DecisionStamp ofCurrentUnitOfWork() {
        return requireNonNull(CurrentUnitOfWork.get().getResource(RESOURCE), "Events are stored only by a decision");
    }
}
