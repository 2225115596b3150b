package dev.forewarn.registry.subscription;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.consumer.FieldNames;
import dev.forewarn.platform.consumer.Roster;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Contracts;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.proposal.Proposals;
import dev.forewarn.registry.source.Sources;
import dev.forewarn.registry.team.Teams;
import java.util.List;
import java.util.Locale;
import org.springframework.stereotype.Component;

/** Takes, changes and ends subscriptions. */
@Component
class Subscriptions {
    private final Contracts contracts;
    private final Proposals proposals;
    private final Teams teams;
    private final Sources sources;
    private final Decisions decisions;

    Subscriptions(Contracts contracts, Proposals proposals, Teams teams, Sources sources, Decisions decisions) {
        this.contracts = contracts;
        this.proposals = proposals;
        this.teams = teams;
        this.sources = sources;
        this.decisions = decisions;
    }

    void put(Actor actor, ContractId id, ConsumerId consumer, Roster.Subscription wanted) {
        teams.requireRegistered(requireNonNull(consumer.team()));
        decisions.decide(actor, () -> {
            Contract contract = contracts.load(id);
            List<Integer> held = contract.roster()
                    .subscription(consumer)
                    .map(Roster.Subscription::majors)
                    .orElse(List.of());
            List<Major> majors = wanted.majors().stream()
                    .map(number -> subscribable(contract, number, held.contains(number)))
                    .toList();
            requireKnown(requireNonNullElse(wanted.fields(), List.of()), majors);
            contract.subscribe(consumer, wanted);
            proposals.follow(contract);
        });
    }

    /** Ending one that is not there changes nothing, and succeeds. */
    void end(Actor actor, ContractId id, ConsumerId consumer) {
        decisions.decide(actor, () -> {
            Contract contract = contracts.load(id);
            contract.subscribe(consumer, new Roster.Subscription(List.of(), null));
            proposals.follow(contract);
        });
    }

    private static Major subscribable(Contract contract, int number, boolean heldAlready) {
        Major major = contract.major(number)
                .orElseThrow(() -> Refusal.invalid(
                        "unknown-major",
                        "%s has no v%d. Its majors are %s."
                                .formatted(
                                        contract.id(),
                                        number,
                                        Wording.list(contract.majors().stream()
                                                .map(Major::number)
                                                .toList()))));
        if (major.state() != Major.State.ACTIVE && !heldAlready) {
            String state = major.state().name().toLowerCase(Locale.ROOT);
            Major current = contract.current();
            String instead =
                    current.state() == Major.State.ACTIVE ? " Subscribe to v%d.".formatted(current.number()) : "";
            throw Refusal.conflict(
                    "major-" + state,
                    "%s v%d is %s, and takes no new subscriptions.%s".formatted(contract.id(), number, state, instead));
        }
        return major;
    }

    /** A misspelt field would match no finding, and its consumer would get no notice. */
    private void requireKnown(List<String> fields, List<Major> majors) {
        if (fields.isEmpty()) {
            return;
        }
        List<String> paths = majors.stream()
                .flatMap(major -> sources.content(major.latest().source()).fieldPaths().stream())
                .distinct()
                .toList();
        FieldNames known = new FieldNames(paths);
        List<String> unknown =
                fields.stream().filter(field -> !known.knows(field)).toList();
        if (!unknown.isEmpty()) {
            throw Refusal.invalid(
                            "unknown-field",
                            "The subscribed majors have no field %s. They have %s."
                                    .formatted(Wording.list(unknown), Wording.list(paths)))
                    .with("fields", unknown);
        }
    }
}
