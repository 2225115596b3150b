package dev.forewarn.cli.proposal;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.report.ContractResult;
import dev.forewarn.cli.report.ResultDetail;
import dev.forewarn.cli.report.ResultHeading;
import dev.forewarn.cli.report.ResultStatus;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Finding;
import dev.forewarn.engine.change.ComparisonOptions;
import dev.forewarn.engine.change.ContractComparer;
import dev.forewarn.engine.change.ContractComparison;
import dev.forewarn.engine.model.ContractTerms;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Version;
import dev.forewarn.engine.model.VersionStep;
import dev.forewarn.events.Wording;
import dev.forewarn.model.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges the versions of a contract together, which the server sees one at a time. They come in rising order. */
final class VersionSequenceCheck {

    private final Contracts contracts;
    private final Map<String, List<LocalContract>> files;

    /** For each contract, the files so far that are fit to be published, and are not yet. */
    private final Map<String, List<DataContract>> unpublished = new HashMap<>();

    VersionSequenceCheck(Contracts contracts, List<LocalContract> candidates) {
        this.contracts = contracts;
        this.files = candidates.stream().collect(Collectors.groupingBy(LocalContract::id));
    }

    /** @param result what the server said of the candidate alone */
    ContractResult judged(LocalContract candidate, ContractResult result) {
        return switch (result.verdict()) {
            case UNCHANGED -> outdated(candidate, result.heading()).orElse(result);
            case NEW, PUBLISHABLE -> afterEarlier(candidate, result).orElse(result);
            default -> result;
        };
    }

    /** Deploying an old version would take away what the later ones added, and nobody would have had notice. */
    private Optional<ContractResult> outdated(LocalContract candidate, ResultHeading heading) {
        List<Version> versions = requireNonNull(files.get(candidate.id())).stream()
                .map(one -> numberOf(one, heading))
                .toList();
        Version own = numberOf(candidate, heading);
        if (versions.stream().anyMatch(other -> other.major() == own.major() && other.compareTo(own) > 0)) {
            return Optional.empty();
        }
        Map<Integer, Contracts.Major> majors = contracts.get(candidate.id()).majors().stream()
                .collect(Collectors.toMap(Contracts.Major::major, major -> major));
        Predicate<Version> retired = version -> majors.containsKey(version.major())
                && majors.get(version.major()).state().equals("RETIRED");
        if (retired.test(own)) {
            boolean allRetired =
                    majors.values().stream().allMatch(major -> major.state().equals("RETIRED"));
            return Optional.of(
                            ContractResult.of(
                                            heading,
                                            ResultStatus.OUTDATED,
                                            "is retired, and no file holds a live major.",
                                            ResultDetail.NONE)
                                    .advising(
                                            allRetired
                                                    ? "Delete the file, or propose a new major."
                                                    : "Bring the file up to date. To go back to this content, propose it as a new major."))
                    .filter(result -> versions.stream().allMatch(retired));
        }
        String latest = requireNonNull(majors.get(own.major())).latest();
        return Optional.of(ContractResult.of(
                                heading,
                                ResultStatus.OUTDATED,
                                "is older than the published " + latest + ".",
                                ResultDetail.NONE)
                        .advising("Bring the file up to date. To go back to this content, give it a number above "
                                + latest + "."))
                .filter(result -> own.compareTo(Version.parse(latest)) < 0);
    }

    /** The server compared it with what is published, and will compare it with the files before it once they are. */
    private Optional<ContractResult> afterEarlier(LocalContract candidate, ContractResult alone) {
        DataContract model = candidate.model();
        Version version = model.version();
        if (version == null) {
            return Optional.empty();
        }
        List<DataContract> earlier = unpublished.computeIfAbsent(candidate.id(), id -> new ArrayList<>());
        List<DataContract> sameMajor = earlier.stream()
                .filter(one -> requireNonNull(one.version()).major() == version.major())
                .toList();
        Optional<ContractResult> failure = Optional.empty();
        if (!sameMajor.isEmpty()) {
            ContractComparison comparison = ContractComparer.compareWithMajors(
                    replacedInPlaceBy(version.major(), earlier), model, ComparisonOptions.DEFAULTS);
            if (comparison.step() == VersionStep.MAJOR) {
                String why = comparison.breaking() ? "It breaks " : comparison.levelFailure() + ". It follows ";
                failure = Optional.of(ContractResult.of(
                                alone.heading(), ResultStatus.REFUSED, "is refused.", detail(comparison, candidate))
                        .advising(why + sameMajor.get(sameMajor.size() - 1).version()
                                + ", which is published before it, so it needs a new major."));
            }
        } else if (alone.verdict() == ResultStatus.NEW && !earlier.isEmpty()) {
            failure = hurtingListedConsumers(replacedInPlaceBy(majorsOf(earlier).lastKey(), earlier), candidate);
        }
        if (failure.isEmpty()) {
            failure = locationTaken(earlier, candidate, alone);
        }
        if (failure.isEmpty()) {
            earlier.add(model);
        }
        return failure;
    }

    /**
     * A new major takes the place of the one before it, if they overlap. Any other that is still live keeps every
     * location that one of its files names.
     */
    private static Optional<ContractResult> locationTaken(
            List<DataContract> earlier, LocalContract candidate, ContractResult alone) {
        List<DataContract> all =
                Stream.concat(earlier.stream(), Stream.of(candidate.model())).toList();
        TreeMap<Integer, List<String>> live = new TreeMap<>();
        majorsOf(all).forEach((major, versions) -> {
            if (!live.isEmpty()
                    && Location.overlap(
                            live.lastEntry().getValue(), versions.get(0).locations())) {
                live.pollLastEntry();
            }
            live.put(major, locationsOf(versions));
        });
        live.pollLastEntry();
        return live.entrySet().stream()
                .filter(major ->
                        Location.overlap(major.getValue(), candidate.model().locations()))
                .findFirst()
                .map(major -> ContractResult.of(
                                alone.heading(),
                                ResultStatus.REFUSED,
                                "is refused.",
                                ResultDetail.of(candidate.warnings()))
                        .advising("v%d is served at %s, and no two live majors share a location. Name another."
                                .formatted(major.getKey(), Wording.list(major.getValue()))));
    }

    /** The files of a major, after those of the majors whose place it takes and whose promises it keeps. */
    private static List<List<DataContract>> replacedInPlaceBy(int major, List<DataContract> files) {
        List<List<DataContract>> chain = new ArrayList<>();
        for (List<DataContract> versions :
                majorsOf(files).headMap(major, true).descendingMap().values()) {
            if (!chain.isEmpty()
                    && !Location.overlap(
                            locationsOf(versions), chain.get(0).get(0).locations())) {
                break;
            }
            chain.add(0, versions);
        }
        return chain;
    }

    private static NavigableMap<Integer, List<DataContract>> majorsOf(List<DataContract> versions) {
        return versions.stream()
                .collect(Collectors.groupingBy(
                        one -> requireNonNull(one.version()).major(), TreeMap::new, Collectors.toList()));
    }

    private static List<String> locationsOf(List<DataContract> versions) {
        return versions.stream()
                .flatMap(one -> one.locations().stream())
                .distinct()
                .toList();
    }

    /** @param majors the files of the major before the candidate's, as {@link #replacedInPlaceBy} gives them */
    private static Optional<ContractResult> hurtingListedConsumers(
            List<List<DataContract>> majors, LocalContract candidate) {
        List<DataContract> major = majors.get(majors.size() - 1);
        DataContract before = major.get(major.size() - 1);
        boolean parallel =
                !Location.overlap(locationsOf(major), candidate.model().locations());
        ContractComparison comparison = ContractComparer.compareWithMajors(
                majors, candidate.model(), new ComparisonOptions(ContractTerms.DEFAULTS, parallel));
        return Optional.of(ContractResult.of(
                                candidate.heading(),
                                ResultStatus.NEEDS_NOTICE,
                                "breaks the consumers that " + before.version() + " lists.",
                                detail(comparison, candidate))
                        .advising("Publish " + before.version() + " first, and then propose this."))
                .filter(result -> comparison.breaking()
                        && major.stream().anyMatch(one -> !one.consumers().isEmpty()));
    }

    private static ResultDetail detail(ContractComparison comparison, LocalContract candidate) {
        List<Finding> findings = comparison.findings().stream()
                .map(one -> new Finding(
                        one.rule(),
                        one.severity().name(),
                        Objects.toString(one.path(), null),
                        one.before(),
                        one.after(),
                        one.message(),
                        one.advice(),
                        one.undecodable()))
                .toList();
        return new ResultDetail(findings, List.of(), List.of(), candidate.warnings(), null, null);
    }

    /** A file without a number is the version that the server found it to be. */
    private static Version numberOf(LocalContract candidate, ResultHeading found) {
        Version written = candidate.model().version();
        return written != null ? written : Version.parse(requireNonNull(found.version()));
    }
}
