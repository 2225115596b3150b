package dev.forewarn.migration.deprecation;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Retires what is to retire by itself, from its sunset on, once nobody remains. It runs after the sweeps of reads. */
@Component
record AutoRetirer(
        DeprecationList list,
        DeprecationActions actions,
        ReadershipChanges changes,
        Deprecations deprecations,
        Decisions decisions)
        implements Sweep {

    @Override
    public void sweep() {
        Sweep.each(list.due(decisions.now()), id -> {
            ContractId contract = deprecations.ask(id, Deprecation::contract);
            changes.bySystem(contract, readership -> actions.retireIfDue(readership, deprecations.load(id)));
        });
    }

    @Override
    public boolean mayHaveWorkBy(Instant time) {
        return !list.due(time).isEmpty();
    }
}
