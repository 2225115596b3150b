package dev.forewarn.cli.proposal;

import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.report.ContractResult;
import dev.forewarn.cli.report.ResultStatus;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.Teams;
import dev.forewarn.model.Location;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Warns of what a change shares with others: a location, or a proposal. */
final class OverlapWarnings {

    private static final Set<ResultStatus> CHANGES = Set.of(
            ResultStatus.NEW,
            ResultStatus.PUBLISHABLE,
            ResultStatus.NEEDS_NOTICE,
            ResultStatus.OPEN,
            ResultStatus.PUBLISHED);

    private final ServerSession session;
    private final Forewarn api;
    private final @Nullable String ref;

    OverlapWarnings(ServerSession session, @Nullable String ref) {
        this.session = session;
        this.api = session.api();
        this.ref = ref;
    }

    ContractResult warned(LocalContract candidate, ContractResult result) {
        if (!CHANGES.contains(result.verdict())) {
            return result;
        }
        List<Contracts.Contract> neighbours = candidate.model().locations().stream()
                .flatMap(api.contracts()::at)
                .filter(other -> !other.id().equals(candidate.id()))
                .distinct()
                .toList();
        ContractResult warned = result.verdict() == ResultStatus.NEW
                ? trespass(candidate, result, neighbours).orElse(result)
                : result;
        for (String warning : Stream.concat(sharedLocations(candidate, neighbours), borrowedProposal(result).stream())
                .toList()) {
            warned = warned.warning(warning);
        }
        return warned;
    }

    /** The server has no dry run for a contract that it does not have, and would refuse to register this one. */
    private Optional<ContractResult> trespass(
            LocalContract candidate, ContractResult result, List<Contracts.Contract> neighbours) {
        Teams.Identity identity = session.identity();
        return neighbours.stream()
                .filter(other -> !identity.admin() && !other.owner().equals(candidate.ownerOr(identity.team())))
                .findFirst()
                .map(
                        other -> ContractResult.of(
                                        result.heading(),
                                        ResultStatus.REFUSED,
                                        "is new, and names a location of %s, which belongs to %s."
                                                .formatted(other.id(), other.owner()),
                                        result.detail())
                                .advising(
                                        "Name another location, or have the shorter of the two names spelt out with its database and schema. If both contracts belong there, an admin can publish this file."));
    }

    /** No refusal, as a team may register one file under several ids. */
    private static Stream<String> sharedLocations(LocalContract candidate, List<Contracts.Contract> neighbours) {
        return neighbours.stream()
                .flatMap(other -> candidate.model().locations().stream()
                        .filter(Location.among(other.majors().stream()
                                .filter(major -> !major.state().equals("RETIRED"))
                                .flatMap(major -> major.locations().stream())
                                .toList()))
                        .map(location ->
                                "%s is also the location of the contract %s, whose subscribers get no notice of this. If this is that contract, give it that id."
                                        .formatted(location, other.id())));
    }

    private Optional<String> borrowedProposal(ContractResult result) {
        return Optional.ofNullable(result.detail().proposal())
                .filter(id -> ref != null && result.verdict() != ResultStatus.PUBLISHED)
                .map(api.proposals()::get)
                .filter(proposal -> proposal.ref() != null && !proposal.ref().equals(ref))
                .map(proposal ->
                        "%s proposes the same, as %s. This verdict rests on that proposal: if it is withdrawn or amended, propose again, and the notice starts anew."
                                .formatted(proposal.ref(), proposal.id()));
    }
}
