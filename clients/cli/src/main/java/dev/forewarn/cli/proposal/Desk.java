package dev.forewarn.cli.proposal;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.connection.Session;
import dev.forewarn.cli.report.Detail;
import dev.forewarn.cli.report.Result;
import dev.forewarn.cli.report.Steps;
import dev.forewarn.cli.report.Subject;
import dev.forewarn.cli.report.Verdict;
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
final class Desk {

    private final Session session;
    private final Proposals proposals;
    private final Proposals.Options wishes;
    private final Telling telling;

    Desk(Session session, Proposals.Options wishes) {
        this.session = session;
        this.proposals = session.api().proposals();
        this.wishes = wishes;
        this.telling = new Telling(session);
    }

    /** Does a step for each. */
    List<Result> each(List<Candidate> candidates, Function<Candidate, Result> step) {
        Steps steps = new Steps();
        candidates.forEach(
                candidate -> steps.take(candidate.subject(), () -> warned(candidate, step.apply(candidate))));
        return steps.results();
    }

    Result warned(Candidate candidate, Result result) {
        return new Overlaps(session, wishes.ref()).warned(candidate, result);
    }

    /** The same as a gate, which also judges the versions of each contract together. */
    List<Result> gate(List<Candidate> candidates, Function<Candidate, Result> step) {
        Lineup lineup = new Lineup(session.api().contracts(), candidates);
        return each(candidates, candidate -> lineup.judged(candidate, step.apply(candidate)));
    }

    Result check(Candidate candidate) {
        return dryRun(candidate)
                .map(check -> withWarnings(telling.checked(candidate, check, wishes), check.warnings(), candidate))
                .orElseGet(() -> unregistered(candidate));
    }

    Result propose(Candidate candidate) {
        Proposals.Check check = dryRun(candidate).orElse(null);
        if (check == null) {
            return Boolean.TRUE.equals(wishes.hold()) ? unregistered(candidate) : register(candidate);
        }
        if (check.verdict().equals("UNCHANGED")) {
            return telling.checked(candidate, check, wishes);
        }
        try {
            return withWarnings(telling.of(candidate.subject(), submit(candidate)), check.warnings(), candidate);
        } catch (RefusedException e) {
            if (!e.code().equals("proposal-open") || wishes.ref() != null) {
                throw e;
            }
            String ref = proposals.get(e.problem().path("proposal").asString()).ref();
            String flag = ref == null ? "--amend and its id." : "--ref with its ref, " + ref;
            return Result.refused(candidate.subject(), e).advising(e.getMessage() + " To amend it, add " + flag);
        }
    }

    Result amend(Candidate candidate, String proposal) {
        return telling.of(candidate.subject(), proposals.amend(proposal, candidate.files(), candidate.asking(wishes)));
    }

    /** Publishes this content and no other, whatever happens to its proposal meanwhile. */
    Result publish(Candidate candidate, Passage passage) {
        Proposals.Check check = dryRun(candidate).orElse(null);
        if (check == null) {
            return register(candidate);
        }
        if (check.verdict().equals("UNCHANGED") || (check.verdict().equals("NEEDS_NOTICE") && !check.proposed())) {
            return telling.checked(candidate, check, wishes);
        }
        // Content that is proposed already changes nothing. The answer says which source the proposal has for it.
        Proposals.Proposal proposal = submit(candidate);
        Result result = proposal.state().equals("OPEN")
                ? publish(candidate.subject(), requireNonNull(proposal.id()), passage, proposal.source())
                : telling.of(candidate.subject(), proposal);
        return withWarnings(result, check.warnings(), candidate);
    }

    Result publish(Subject subject, String id, Passage passage, @Nullable String source) {
        try {
            return telling.of(subject, proposals.publish(id, passage, source));
        } catch (RefusedException e) {
            if (e.blockers().isEmpty()) {
                throw e;
            }
            return telling.blocked(subject, proposals.get(id));
        }
    }

    private Proposals.Proposal submit(Candidate candidate) {
        return proposals.propose(candidate.id(), candidate.files(), candidate.asking(wishes));
    }

    /** Nothing where the contract is not registered. */
    Optional<Proposals.Check> dryRun(Candidate candidate) {
        try {
            return Optional.of(proposals.check(candidate.id(), candidate.files(), candidate.asking(wishes)));
        } catch (RefusedException e) {
            if (e.code().equals("contract-not-found")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private Result register(Candidate candidate) {
        Contracts.Registered first = session.api().contracts().register(candidate.files(), candidate.supplied());
        Result result = Result.of(
                candidate.subject().numbered(first.version()),
                Verdict.PUBLISHED,
                "is published: a new contract of " + first.owner() + ".",
                Detail.of(candidate.warnings()));
        return withWarnings(result, first.warnings(), candidate);
    }

    /** Adds what only the server can know, such as a subject that the contract cannot bind. */
    private static Result withWarnings(Result result, List<Problem> fromServer, Candidate candidate) {
        Set<String> known = candidate.warnings().stream().map(Problem::message).collect(Collectors.toSet());
        Result warned = result;
        for (Problem warning : fromServer) {
            warned = known.contains(warning.message()) ? warned : warned.warning(warning.message());
        }
        return warned;
    }

    private Result unregistered(Candidate candidate) {
        String owner = candidate.ownerOr(session.identity().team());
        Detail detail = Detail.of(candidate.warnings());
        if (owner == null) {
            return Result.of(candidate.subject(), Verdict.REFUSED, "is new, and names no owner.", detail)
                    .advising("Add one, or supply it with --owner.");
        }
        if (session.identity().contracts() != null
                && !owner.equals(session.identity().team())) {
            return Result.of(
                    candidate.subject(), Verdict.INVALID, "is not among the contracts that this key can see.", detail);
        }
        try {
            session.api().teams().get(owner);
        } catch (RefusedException e) {
            if (!e.code().equals("team-not-found")) {
                throw e;
            }
            return Result.of(
                            candidate.subject(),
                            Verdict.REFUSED,
                            "is new, and its owner " + owner + " is not a registered team.",
                            detail)
                    .advising(
                            "Correct the name, or ask an admin to run:",
                            "forewarn teams add " + owner + " --contact ADDRESS");
        }
        return Result.of(
                candidate.subject(),
                Verdict.NEW,
                "is a new contract of " + owner + ". Publishing will register it.",
                detail);
    }
}
