package dev.forewarn.registry.proposal;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import dev.forewarn.engine.change.ContractComparison;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Version;
import dev.forewarn.engine.model.VersionStep;
import dev.forewarn.events.Finding;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.Wording;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.model.Location;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.EngineMapper;
import dev.forewarn.registry.contract.Major;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which number, rollout and location a change may have. Each refusal here goes into the rejection log.
 *
 * @param next the number that the change should get
 */
record VersionRules(Contract contract, Major baseline, Version version, Version next) {

    Optional<Refusal> refusalOf(ContractComparison comparison, DataContract model, @Nullable Rollout rollout) {
        return Optional.ofNullable(rollout == null ? insideItsMajor(comparison) : asNewMajor(rollout))
                .or(() -> locationTaken(model, rollout))
                .map(refusal -> refusal.with("nextVersion", next.toString()));
    }

    private @Nullable Refusal insideItsMajor(ContractComparison comparison) {
        if (comparison.step() == VersionStep.MAJOR) {
            List<String> breaking = EngineMapper.INSTANCE.map(comparison.findings()).stream()
                    .filter(Finding::breaking)
                    .map(Finding::message)
                    .toList();
            String why = breaking.isEmpty() ? String.valueOf(comparison.levelFailure()) : Wording.list(breaking, "; ");
            return refuse(
                    "needs-new-major",
                    "This is a breaking change (%s), so it needs a new major. Number it %s.",
                    why,
                    next);
        }
        if (!baseline.live()) {
            return refuse(
                    "major-retired",
                    "v%d is retired and takes no more versions. Number this %s.",
                    version.major(),
                    next);
        }
        if (baseline.version(version).isPresent()) {
            return refuse(
                    "version-taken",
                    "%s is published with other content, and a version never changes. Number this %s.",
                    version,
                    next);
        }
        if (version.compareTo(baseline.latest().version()) < 0) {
            return refuse(
                    "version-too-low",
                    "%s is lower than the published %s. Number this %s.",
                    version,
                    baseline.latest().number(),
                    next);
        }
        return null;
    }

    private @Nullable Refusal asNewMajor(Rollout rollout) {
        if (version.major() < contract.highest().number()) {
            return refuse(
                    "version-too-low",
                    "A new major must be above v%d. Number this %s.",
                    contract.highest().number(),
                    next);
        }
        if (rollout == Rollout.IN_PLACE && !baseline.terms().inPlace()) {
            return refuse(
                    "in-place-not-allowed",
                    "The terms of v%d allow only a parallel rollout. Give the new major its own location.",
                    baseline.number());
        }
        return null;
    }

    /** A minor version may keep what its major has, though an earlier release let another major name that place too. */
    private Optional<Refusal> locationTaken(DataContract model, @Nullable Rollout rollout) {
        Set<String> wanted = new HashSet<>(model.locations());
        if (rollout == null) {
            baseline.locations().forEach(wanted::remove);
        }
        return contract.liveAt(wanted).stream()
                .filter(major -> rollout == Rollout.PARALLEL || major.number() != baseline.number())
                .findFirst()
                .map(major -> refuse(
                        "location-taken",
                        "v%d is served at %s, and no two live majors share a location. Name another%s.",
                        major.number(),
                        Wording.list(major.locations().stream()
                                .filter(Location.among(wanted))
                                .toList()),
                        major.number() == baseline.number() ? ", or roll out IN_PLACE" : ""));
    }

    @FormatMethod
    private static Refusal refuse(String code, @FormatString String format, Object... arguments) {
        return Refusal.byGate(code, String.format(Locale.ROOT, format, arguments));
    }
}
