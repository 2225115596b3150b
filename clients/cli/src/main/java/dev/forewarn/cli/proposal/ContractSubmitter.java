package dev.forewarn.cli.proposal;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.report.ContractResult;
import dev.forewarn.cli.report.ResultCollector;
import dev.forewarn.cli.report.ResultDetail;
import dev.forewarn.cli.report.ResultHeading;
import dev.forewarn.cli.report.ResultStatus;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Passage;
import dev.forewarn.client.Problem;
import dev.forewarn.client.Proposals;
import dev.forewarn.client.RefusedException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes candidates to the server, one step of the lifecycle at a time. */
final class ContractSubmitter {

    private final ServerSession session;
    private final Proposals proposals;
    private final Proposals.Options options;
    private final ResultFormatter formatter;

    ContractSubmitter(ServerSession session, Proposals.Options options) {
        this.session = session;
        this.proposals = session.api().proposals();
        this.options = options;
        this.formatter = new ResultFormatter(session);
    }

    /** Does a step for each. */
    List<ContractResult> each(List<LocalContract> candidates, Function<LocalContract, ContractResult> step) {
        ResultCollector collector = new ResultCollector();
        candidates.forEach(
                candidate -> collector.take(candidate.heading(), () -> warned(candidate, step.apply(candidate))));
        return collector.results();
    }

    ContractResult warned(LocalContract candidate, ContractResult result) {
        return new OverlapWarnings(session, options.ref()).warned(candidate, result);
    }

    /** The same as a gate, which also judges the versions of each contract together. */
    List<ContractResult> gate(List<LocalContract> candidates, Function<LocalContract, ContractResult> step) {
        VersionSequenceCheck lineup = new VersionSequenceCheck(session.api().contracts(), candidates);
        return each(candidates, candidate -> lineup.judged(candidate, step.apply(candidate)));
    }

    ContractResult check(LocalContract candidate) {
        return dryRun(candidate)
                .map(check -> withWarnings(formatter.checked(candidate, check, options), check.warnings(), candidate))
                .orElseGet(() -> unregistered(candidate));
    }

    ContractResult propose(LocalContract candidate) {
        Proposals.Check check = dryRun(candidate).orElse(null);
        if (check == null) {
            return Boolean.TRUE.equals(options.hold()) ? unregistered(candidate) : register(candidate);
        }
        if (check.verdict().equals("UNCHANGED")) {
            return formatter.checked(candidate, check, options);
        }
        try {
            return withWarnings(formatter.of(candidate.heading(), submit(candidate)), check.warnings(), candidate);
        } catch (RefusedException e) {
            if (!e.code().equals("proposal-open") || options.ref() != null) {
                throw e;
            }
            String ref = proposals.get(e.problem().path("proposal").asString()).ref();
            String flag = ref == null ? "--amend and its id." : "--ref with its ref, " + ref;
            return ContractResult.refused(candidate.heading(), e)
                    .advising(e.getMessage() + " To amend it, add " + flag);
        }
    }

    ContractResult amend(LocalContract candidate, String proposal) {
        return formatter.of(
                candidate.heading(), proposals.amend(proposal, candidate.files(), candidate.withMetadata(options)));
    }

    /** Publishes this content and no other, whatever happens to its proposal meanwhile. */
    ContractResult publish(LocalContract candidate, Passage passage) {
        Proposals.Check check = dryRun(candidate).orElse(null);
        if (check == null) {
            return register(candidate);
        }
        if (check.verdict().equals("UNCHANGED") || (check.verdict().equals("NEEDS_NOTICE") && !check.proposed())) {
            return formatter.checked(candidate, check, options);
        }
        // Content that is proposed already changes nothing. The answer says which source the proposal has for it.
        Proposals.Proposal proposal = submit(candidate);
        ContractResult result = proposal.state().equals("OPEN")
                ? publish(candidate.heading(), requireNonNull(proposal.id()), passage, proposal.source())
                : formatter.of(candidate.heading(), proposal);
        return withWarnings(result, check.warnings(), candidate);
    }

    ContractResult publish(ResultHeading heading, String id, Passage passage, @Nullable String source) {
        try {
            return formatter.of(heading, proposals.publish(id, passage, source));
        } catch (RefusedException e) {
            if (e.blockers().isEmpty()) {
                throw e;
            }
            return formatter.blocked(heading, proposals.get(id));
        }
    }

    private Proposals.Proposal submit(LocalContract candidate) {
        return proposals.propose(candidate.id(), candidate.files(), candidate.withMetadata(options));
    }

    /** Nothing where the contract is not registered. */
    Optional<Proposals.Check> dryRun(LocalContract candidate) {
        try {
            return Optional.of(proposals.check(candidate.id(), candidate.files(), candidate.withMetadata(options)));
        } catch (RefusedException e) {
            if (e.code().equals("contract-not-found")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private ContractResult register(LocalContract candidate) {
        Contracts.Registered first = session.api().contracts().register(candidate.files(), candidate.supplied());
        ContractResult result = ContractResult.of(
                candidate.heading().numbered(first.version()),
                ResultStatus.PUBLISHED,
                "is published: a new contract of " + first.owner() + ".",
                ResultDetail.of(candidate.warnings()));
        return withWarnings(result, first.warnings(), candidate);
    }

    /** Adds what only the server can know, such as a subject that the contract cannot bind. */
    private static ContractResult withWarnings(
            ContractResult result, List<Problem> fromServer, LocalContract candidate) {
        Set<String> known = candidate.warnings().stream().map(Problem::message).collect(Collectors.toSet());
        ContractResult warned = result;
        for (Problem warning : fromServer) {
            warned = known.contains(warning.message()) ? warned : warned.warning(warning.message());
        }
        return warned;
    }

    private ContractResult unregistered(LocalContract candidate) {
        String owner = candidate.ownerOr(session.identity().team());
        ResultDetail detail = ResultDetail.of(candidate.warnings());
        if (owner == null) {
            return ContractResult.of(candidate.heading(), ResultStatus.REFUSED, "is new, and names no owner.", detail)
                    .advising("Add one, or supply it with --owner.");
        }
        if (session.identity().contracts() != null
                && !owner.equals(session.identity().team())) {
            return ContractResult.of(
                    candidate.heading(),
                    ResultStatus.INVALID,
                    "is not among the contracts that this key can see.",
                    detail);
        }
        try {
            session.api().teams().get(owner);
        } catch (RefusedException e) {
            if (!e.code().equals("team-not-found")) {
                throw e;
            }
            return ContractResult.of(
                            candidate.heading(),
                            ResultStatus.REFUSED,
                            "is new, and its owner " + owner + " is not a registered team.",
                            detail)
                    .advising(
                            "Correct the name, or ask an admin to run:",
                            "forewarn teams add " + owner + " --contact ADDRESS");
        }
        return ContractResult.of(
                candidate.heading(),
                ResultStatus.NEW,
                "is a new contract of " + owner + ". Publishing will register it.",
                detail);
    }
}
