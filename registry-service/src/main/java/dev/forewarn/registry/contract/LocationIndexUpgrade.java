package dev.forewarn.registry.contract;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.sweep.Upgrades;
import java.util.List;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;

/** Format 1 had no {@link LocationIndex}. This fills it before the registry serves its first request. */
@Component
record LocationIndexUpgrade(
        Upgrades upgrades, ChainedStorageEngine storage, Contracts contracts, LocationIndex index, Decisions decisions)
        implements SmartInitializingSingleton {

    @Override
    public void afterSingletonsInstantiated() {
        upgrades.once(
                "named-locations",
                () -> storage.eventsFrom(1).forEach(event -> {
                    if (event.payload() instanceof ContractFact.ContractRegistered registered) {
                        index(registered.contract());
                    }
                }));
    }

    /** A retired major's places too, as it may be reinstated. */
    private void index(ContractId id) {
        decisions.decide(
                Actor.SYSTEM,
                () -> index.note(
                        id,
                        contracts.load(id).majors().stream()
                                .flatMap(major -> major.locations().stream())
                                .distinct()
                                .filter(location -> !index.lockedContractsAt(List.of(location))
                                        .contains(id))
                                .toList()));
    }
}
