package dev.forewarn.registry.subscription;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.consumer.ConsumerRoster;
import dev.forewarn.model.FieldNames;
import dev.forewarn.model.FieldPath;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Contracts;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.contract.MajorHeaders;
import dev.forewarn.registry.proposal.Proposals;
import dev.forewarn.registry.source.ContractContent;
import dev.forewarn.registry.source.SourceStore;
import dev.forewarn.registry.team.Teams;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Takes, changes and ends subscriptions. */
@Component
class Subscriptions {
    private final Contracts contracts;
    private final Proposals proposals;
    private final Teams teams;
    private final SourceStore sources;
    private final Decisions decisions;

    Subscriptions(Contracts contracts, Proposals proposals, Teams teams, SourceStore sources, Decisions decisions) {
        this.contracts = contracts;
        this.proposals = proposals;
        this.teams = teams;
        this.sources = sources;
        this.decisions = decisions;
    }

    /** Returns the warnings about its lowest major. */
    HttpHeaders put(Actor actor, ContractId id, ConsumerId consumer, ConsumerRoster.Subscription wanted) {
        teams.requireRegistered(requireNonNull(consumer.team()));
        return decisions.decide(actor, HttpHeaders.class, () -> {
            Contract contract = contracts.load(id);
            List<Integer> held = contract.roster()
                    .subscription(consumer)
                    .map(ConsumerRoster.Subscription::majors)
                    .orElse(List.of());
            List<Major> majors = wanted.majors().stream()
                    .map(number -> subscribable(contract, number, held.contains(number)))
                    .toList();
            List<String> heldFields = contract.roster()
                    .subscription(consumer)
                    .map(ConsumerRoster.Subscription::fields)
                    .orElse(List.of());
            requireUsable(requireNonNullElse(wanted.fields(), List.of()), majors, heldFields);
            contract.subscribe(consumer, wanted);
            proposals.reconcileNotices(contract);
            return MajorHeaders.of(contract, majors.get(0));
        });
    }

    /** Ending one that is not there changes nothing, and succeeds. */
    void end(Actor actor, ContractId id, ConsumerId consumer) {
        decisions.decide(actor, () -> {
            Contract contract = contracts.load(id);
            contract.subscribe(consumer, new ConsumerRoster.Subscription(List.of(), null));
            proposals.reconcileNotices(contract);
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

    /** A misspelt or retired field would match no finding, and its consumer would get no notice. */
    private void requireUsable(List<String> fields, List<Major> majors, List<String> heldAlready) {
        if (fields.isEmpty()) {
            return;
        }
        Map<Major, ContractContent> latest = new LinkedHashMap<>();
        majors.forEach(major -> latest.put(major, sources.content(major.latest().source())));
        Set<String> known = new HashSet<>();
        Set<String> emitted = new HashSet<>(heldAlready);
        latest.forEach((major, content) -> {
            FieldNames names = content.fieldNames();
            List<String> open = content.openFields();
            for (String field :
                    fields.stream().filter(name -> names.admits(name, open)).toList()) {
                known.add(field);
                if (major.retiredFields().keySet().stream()
                        .noneMatch(retired -> names.liesIn(field, FieldPath.parse(retired)))) {
                    emitted.add(field);
                }
            }
        });
        List<String> unknown =
                fields.stream().filter(field -> !known.contains(field)).toList();
        if (!unknown.isEmpty()) {
            List<String> paths = latest.values().stream()
                    .flatMap(content -> content.fieldPaths().stream())
                    .distinct()
                    .toList();
            throw Refusal.invalid(
                            "unknown-field",
                            "The subscribed majors have no field %s. They have %s."
                                    .formatted(Wording.list(unknown), Wording.list(paths)))
                    .with("fields", unknown);
        }
        List<String> retired =
                fields.stream().filter(field -> !emitted.contains(field)).toList();
        if (!retired.isEmpty()) {
            throw Refusal.conflict(
                            "field-retired",
                            "%s is retired, and may no longer be emitted. The contract shows its replacement."
                                    .formatted(Wording.list(retired)))
                    .with("fields", retired);
        }
    }
}
