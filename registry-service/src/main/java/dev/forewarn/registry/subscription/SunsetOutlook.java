package dev.forewarn.registry.subscription;

import dev.forewarn.engine.read.Problem.Severity;
import dev.forewarn.events.Wording;
import dev.forewarn.lifecycle.consumer.ConsumerRoster;
import dev.forewarn.model.FieldNames;
import dev.forewarn.model.FieldPath;
import dev.forewarn.registry.contract.AnnouncedDeprecation;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.source.SourceStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the majors and fields of a subscription that are retired or have a sunset.
 *
 * @param within how near a sunset is an error; a later one is a warning
 */
record SunsetOutlook(SourceStore sources, Instant now, Duration within) {

    List<ManifestProblem> problemsOf(Contract contract, ConsumerRoster.Subscription used) {
        String successor = contract.majors().stream()
                .filter(major -> major.state() == Major.State.ACTIVE)
                .reduce((lower, higher) -> higher)
                .map(major -> " Use v" + major.number() + ".")
                .orElse("");
        List<ManifestProblem> problems = new ArrayList<>();
        for (Major major : contract.majors()) {
            if (!used.majors().contains(major.number())) {
                continue;
            }
            String name = "v" + major.number();
            if (!major.live()) {
                problems.add(ManifestProblem.error("major-retired", null, name + " is retired." + successor));
                continue;
            }
            if (major.deprecation() != null) {
                problems.add(sunset(name, null, major.deprecation(), successor));
            }
            major.fieldDeprecations()
                    .forEach((field, announced) -> problems.addAll(ofField(major, field, announced, used.fields())));
        }
        return problems;
    }

    private List<ManifestProblem> ofField(
            Major major, String field, AnnouncedDeprecation announced, @Nullable List<String> used) {
        String replacement = announced.replacement() == null ? "" : " Use " + announced.replacement() + ".";
        boolean retired = major.retiredFields().containsKey(field);
        if (used == null) {
            return List.of(
                    retired
                            ? ManifestProblem.warning(
                                    "field-retired",
                                    field + " is retired. List the fields that you use, to have them checked."
                                            + replacement)
                            : sunset(
                                    field,
                                    null,
                                    announced,
                                    replacement + " If you do not use it, list the fields that you do."));
        }
        FieldNames names = sources.content(major.latest().source()).fieldNames();
        return used.stream()
                .filter(name ->
                        names.knows(name) && names.reachOf(List.of(name)).test(FieldPath.parse(field)))
                .map(name -> retired
                        ? ManifestProblem.error("field-retired", name, field + " is retired." + replacement)
                        : sunset(field, name, announced, replacement))
                .toList();
    }

    private ManifestProblem sunset(String what, @Nullable String field, AnnouncedDeprecation announced, String advice) {
        Instant sunset = announced.timeline().sunset();
        return new ManifestProblem(
                Duration.between(now, sunset).compareTo(within) <= 0 ? Severity.ERROR : Severity.WARNING,
                "sunset",
                field,
                what + " has its sunset on " + Wording.of(sunset) + "." + advice,
                sunset);
    }
}
