package dev.forewarn.migration.readership;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.LoggedEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The readerships of all contracts. */
@Component
public class Readerships {
    private final Aggregates<Readership> readerships;

    Readerships(Decisions decisions) {
        readerships = decisions.aggregates("readership", Readership.class, Readership::new);
    }

    /** Takes a contract's readership into the current decision. It is always loaded before its deprecations. */
    public Readership load(ContractId id) {
        return readerships.loadExisting("contract", id);
    }

    public Readership loadOrBlank(ContractId id) {
        return readerships.load(id);
    }

    public <R> Optional<R> ask(ContractId id, Function<Readership, @Nullable R> question) {
        return readerships.ask(id, question);
    }

    public <R> List<R> changedBy(List<LoggedEvent> events, Function<Readership, R> question) {
        return readerships.changedBy(events, question);
    }
}
