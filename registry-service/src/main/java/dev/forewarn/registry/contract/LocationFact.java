package dev.forewarn.registry.contract;

import dev.forewarn.events.id.ContractId;

/** The stored events of {@link NamedLocations}. */
public sealed interface LocationFact {
    record LocationNamed(ContractId contract, String location) implements LocationFact {}
}
