package dev.forewarn.registry.contract;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.EventSourced;
import dev.forewarn.model.Location;
import dev.forewarn.registry.contract.LocationFact.LocationNamed;
import java.util.LinkedHashSet;
import java.util.List;
import org.axonframework.eventsourcing.EventSourcingHandler;

/**
 * The contracts that have ever named a location with one {@link Location#key key}. Two teams that name a place at the
 * same moment both write here, so the log lets only one of them be first.
 */
public final class NamedLocations extends EventSourced {
    private final LinkedHashSet<LocationNamed> namings = new LinkedHashSet<>();

    List<ContractId> contractsAt(String location) {
        return namings.stream()
                .filter(naming -> Location.same(naming.location(), location))
                .map(LocationNamed::contract)
                .toList();
    }

    /** It is noted again where a later major comes back to a place, as that races with others just the same. */
    void note(ContractId contract, String location) {
        apply(new LocationNamed(contract, location));
    }

    @EventSourcingHandler
    void on(LocationNamed fact) {
        namings.add(fact);
    }
}
