package dev.forewarn.cli.imports.file;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.proposal.ContractImporter;
import dev.forewarn.cli.report.ContractResult;
import dev.forewarn.cli.report.ResultDetail;
import dev.forewarn.cli.report.ResultHeading;
import dev.forewarn.cli.report.ResultStatus;
import dev.forewarn.cli.report.UseText;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Deprecations;
import dev.forewarn.client.Forewarn;
import dev.forewarn.engine.model.ContractDates;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.InvalidNameException;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The subscriptions and sunsets of one imported model. An import adds to what is there, and takes nothing away. */
record DbtDependants(Forewarn api, ContractImporter importer, ResultHeading heading) {

    private static final String REASON = "The deprecation_date of the dbt model";

    ContractResult subscribe(DbtProject.Dependant dependant, Set<Integer> majors) {
        if (dependant.team() == null) {
            return resultOf(ResultStatus.UNCHANGED, "gets no subscription for " + dependant.name() + ".")
                    .warning(
                            dependant.name() + " depends on it, and has no group or owner, so it would get no notice.");
        }
        ConsumerId consumer;
        try {
            consumer = new ConsumerId(TeamId.named(dependant.team()), dependant.name());
        } catch (InvalidNameException e) {
            return resultOf(ResultStatus.INVALID, "has a dependant that cannot be named: " + e.getMessage());
        }
        String team = requireNonNull(consumer.team()).value();
        Optional<Contracts.Contract> contract = importer.registered(id());
        Optional<Contracts.Subscription> existing = contract.flatMap(there -> api.contracts()
                .subscriptions(id())
                .filter(one -> one.team().equals(team) && one.consumer().equals(consumer.name()))
                .findFirst());
        Set<Integer> all = new TreeSet<>(majors);
        existing.ifPresent(subscription -> all.addAll(subscription.majors()));
        String use = UseText.majors(List.copyOf(all)) + " %s the subscriber %s.";
        if (existing.isPresent() && existing.get().majors().containsAll(all)) {
            return resultOf(ResultStatus.UNCHANGED, use.formatted("has", consumer));
        }
        if (importer.dryRun()) {
            api.teams().get(team);
            return resultOf(ResultStatus.IMPORTABLE, use.formatted("would get", consumer));
        }
        api.contracts()
                .subscribe(new Contracts.Subscription(
                        id(),
                        team,
                        consumer.name(),
                        List.copyOf(all),
                        existing.map(Contracts.Subscription::fields).orElse(null)));
        return resultOf(ResultStatus.IMPORTED, use.formatted("now has", consumer));
    }

    /** The terms may ask for longer than the date allows. The server then chooses the earliest sunset that they do. */
    ContractResult sunset(int number, String date) {
        Instant wanted = ContractDates.parse(date).orElse(null);
        String name = "v" + number;
        if (wanted == null) {
            return resultOf(
                    ResultStatus.INVALID, "%s has the deprecation_date '%s', which is no date.".formatted(name, date));
        }
        Contracts.Major major = importer.registered(id()).stream()
                .flatMap(contract -> contract.majors().stream())
                .filter(one -> one.major() == number)
                .findFirst()
                .orElse(null);
        if (major != null && major.state().equals("RETIRED")) {
            return resultOf(ResultStatus.UNCHANGED, name + " is retired.");
        }
        if (major != null && major.sunset() != null && !major.sunset().isBefore(wanted)) {
            return resultOf(
                    ResultStatus.UNCHANGED, "%s has its sunset on %s.".formatted(name, Wording.of(major.sunset())));
        }
        if (importer.dryRun()) {
            return resultOf(
                    ResultStatus.IMPORTABLE,
                    "%s would get its sunset on %s, or as soon after as its terms allow."
                            .formatted(name, Wording.of(wanted)));
        }
        Instant sunset = (major != null && major.deprecation() != null
                        ? api.deprecations().postpone(major.deprecation(), wanted, REASON)
                        : api.deprecations()
                                .announce(new Deprecations.Announcement(id(), number, null, null, null, null, REASON)))
                .sunset();
        ContractResult result =
                resultOf(ResultStatus.IMPORTED, "%s now has its sunset on %s.".formatted(name, Wording.of(sunset)));
        return sunset.isAfter(wanted)
                ? result.warning(
                        "Its deprecation_date is " + Wording.of(wanted) + ", which is sooner than its terms allow.")
                : result;
    }

    private String id() {
        return requireNonNull(heading.contract());
    }

    private ContractResult resultOf(ResultStatus verdict, String predicate) {
        return ContractResult.of(heading, verdict, predicate, ResultDetail.NONE);
    }
}
