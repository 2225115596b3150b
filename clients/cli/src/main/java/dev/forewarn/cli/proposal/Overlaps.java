package dev.forewarn.cli.proposal;

import dev.forewarn.cli.report.Result;
import dev.forewarn.cli.report.Verdict;
import dev.forewarn.client.Forewarn;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Warns of what a change shares with others: a location, or a proposal. */
final class Overlaps {

    private static final Set<Verdict> CHANGES =
            Set.of(Verdict.NEW, Verdict.PUBLISHABLE, Verdict.NEEDS_NOTICE, Verdict.OPEN, Verdict.PUBLISHED);

    private final Forewarn api;
    private final @Nullable String ref;

    Overlaps(Forewarn api, @Nullable String ref) {
        this.api = api;
        this.ref = ref;
    }

    Result warned(Candidate candidate, Result result) {
        if (!CHANGES.contains(result.verdict())) {
            return result;
        }
        Result warned = result;
        for (String warning : Stream.concat(sharedLocations(candidate), borrowedProposal(result).stream())
                .toList()) {
            warned = warned.warning(warning);
        }
        return warned;
    }

    /** No refusal, as one file may be registered under several ids. */
    private Stream<String> sharedLocations(Candidate candidate) {
        return candidate.model().locations().stream()
                .flatMap(location -> api.contracts()
                        .at(location)
                        .filter(other -> !other.id().equals(candidate.id()))
                        .map(other ->
                                "%s is also the location of the contract %s, whose consumers get no notice of this. If this is that contract, give it that id."
                                        .formatted(location, other.id())));
    }

    private Optional<String> borrowedProposal(Result result) {
        return Optional.ofNullable(result.detail().proposal())
                .filter(id -> ref != null && result.verdict() != Verdict.PUBLISHED)
                .map(api.proposals()::get)
                .filter(proposal -> proposal.ref() != null && !proposal.ref().equals(ref))
                .map(proposal ->
                        "%s proposes the same, as %s. This verdict rests on that proposal: if it is withdrawn or amended, propose again, and the notice starts anew."
                                .formatted(proposal.ref(), proposal.id()));
    }
}
