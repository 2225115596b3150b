package dev.forewarn.registry.contract;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.LoggedEvent;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** All contracts. */
@Component
public class Contracts {
    private final Aggregates<Contract> contracts;

    Contracts(Decisions decisions) {
        contracts = decisions.aggregates("contract", Contract.class, Contract::new);
    }

    /** Takes a contract into the current decision. It is always loaded before its proposals. To change it, use {@link ContractChanges}. */
    public Contract load(ContractId id) {
        return contracts.loadExisting("contract", id);
    }

    public <R> R ask(ContractId id, Function<Contract, R> question) {
        return contracts.ask(id, question).orElseThrow(() -> Refusal.notFound("contract", id));
    }

    public boolean exists(ContractId id) {
        return contracts.ask(id, Contract::id).isPresent();
    }

    Contract loadOrBlank(ContractId id) {
        return contracts.load(id);
    }

    <R> List<R> changedBy(List<LoggedEvent> events, Function<Contract, R> question) {
        return contracts.changedBy(events, question);
    }
}
