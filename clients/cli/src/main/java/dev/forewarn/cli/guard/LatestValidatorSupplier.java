package dev.forewarn.cli.guard;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.client.ContractFiles;
import dev.forewarn.client.Contracts;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Limits;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.events.Wording;
import dev.forewarn.model.Location;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Supplies the validator for the newest published version of the major that a topic serves. */
final class LatestValidatorSupplier implements Supplier<RecordValidator> {

    private final Contracts contracts;
    private final String id;
    private final @Nullable Integer pinned;
    private final Set<String> locations;
    private final RuleOptions options;
    private @Nullable RecordValidator last;

    /** @param locations the locations of the topics that the user named */
    LatestValidatorSupplier(
            Contracts contracts, String id, @Nullable Integer pinned, Set<String> locations, RuleOptions options) {
        this.contracts = contracts;
        this.id = id;
        this.pinned = pinned;
        this.locations = new HashSet<>(locations);
        this.options = options;
    }

    /** Asks the server for the newest version. It changes major only when another has taken over the topic. */
    @Override
    public RecordValidator get() {
        Contracts.Contract contract = contracts.get(id);
        Contracts.Major major = majorOf(contract);
        if (last == null || !last.version().equals(major.latest())) {
            ContractFiles files = contracts.source(id, major.latest());
            Reading reading = new ContractReader(Limits.DEFAULTS)
                    .read(new Bundle(files.main(), files.files()), new Supplied(id, contract.owner(), major.latest()));
            if (!reading.valid() || reading.contracts().size() != 1) {
                throw CommandFailure.wrongInput("This release of the command line cannot read %s %s: %s"
                        .formatted(id, major.latest(), Wording.list(reading.problems(), "; ")));
            }
            DataContract version = reading.contracts().get(0);
            if (locations.isEmpty() && version.locations().isEmpty()) {
                // A version that names no topic is still served at the topics that its major's earlier versions named.
                locations.addAll(major.locations());
            }
            last = options.compile(id, version, locations);
            if (locations.isEmpty()) {
                locations.addAll(last.locations());
            }
        }
        return last;
    }

    private Contracts.Major majorOf(Contracts.Contract contract) {
        List<Contracts.Major> live = contract.majors().stream()
                .filter(major -> !major.state().equals("RETIRED"))
                .toList();
        Integer wanted = pinned != null || last == null ? pinned : last.major();
        Optional<Contracts.Major> same = live.stream()
                .filter(major -> Objects.equals(major.major(), wanted))
                .findFirst();
        Optional<Contracts.Major> serving = live.stream()
                .filter(major -> pinned == null && Location.overlap(major.locations(), locations))
                .findFirst();
        return same.or(() -> serving)
                .or(() -> wanted == null && live.size() == 1 ? Optional.of(live.get(0)) : Optional.empty())
                .orElseThrow(() -> CommandFailure.wrongInput("Name a live major of %s with --major. It has: %s."
                        .formatted(
                                id,
                                live.isEmpty()
                                        ? "none"
                                        : Wording.list(live.stream()
                                                .map(Contracts.Major::major)
                                                .toList()))));
    }
}
