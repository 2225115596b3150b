package dev.forewarn.registry.contract;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.model.Location;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds the contracts that have named a place. Whether one is still served there is for that contract to say. */
@Component
class LocationIndex {
    private final Aggregates<NamedLocations> named;

    LocationIndex(Decisions decisions) {
        this.named = decisions.aggregates("location", NamedLocations.class, NamedLocations::new);
    }

    List<ContractId> contractsAt(Collection<String> locations) {
        return find(
                locations,
                location -> named.ask(idOf(location), all -> all.contractsAt(location))
                        .orElse(List.of()));
    }

    /** The same inside a decision, which then loses to any other that names one of these places first. */
    List<ContractId> lockedContractsAt(Collection<String> locations) {
        return find(locations, location -> named.load(idOf(location)).contractsAt(location));
    }

    void note(ContractId contract, Collection<String> locations) {
        inLockOrder(locations).forEach(location -> named.load(idOf(location)).note(contract, location));
    }

    private List<ContractId> find(Collection<String> locations, Function<String, List<ContractId>> noted) {
        return inLockOrder(locations)
                .flatMap(location -> noted.apply(location).stream())
                .distinct()
                .sorted(Comparator.comparing(ContractId::value))
                .toList();
    }

    private static Stream<String> inLockOrder(Collection<String> locations) {
        return locations.stream().sorted(Comparator.comparing(Location::key));
    }

    private static String idOf(String location) {
        return Sha256.of(Location.key(location));
    }
}
