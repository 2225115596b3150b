package dev.forewarn.migration.readership;

import dev.forewarn.migration.readership.ReadershipFact.RetirementNoted;
import dev.forewarn.migration.readership.ReadershipFact.VersionNoted;
import dev.forewarn.model.FieldNames;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A contract's majors as the registry has published and retired them. */
public final class KnownMajors {
    private final TreeMap<Integer, MajorOutline> outlines = new TreeMap<>();
    private final TreeMap<String, RetirementNoted> retirements = new TreeMap<>();
    private final TreeMap<Integer, TreeMap<String, List<String>>> modelsByLocation = new TreeMap<>();
    private final transient Map<Integer, FieldNames> fieldNames = new HashMap<>();

    public List<Integer> numbers() {
        return List.copyOf(outlines.keySet());
    }

    public Optional<MajorOutline> outline(int major) {
        return Optional.ofNullable(outlines.get(major));
    }

    /** Every location that any version of a major has named. */
    public List<String> locations(int major) {
        return List.copyOf(modelsByLocation(major).keySet());
    }

    /** Those of these locations that no live major has named. */
    public List<String> notYetServed(List<String> locations) {
        Set<String> served = numbers().stream()
                .filter(this::live)
                .flatMap(major -> locations(major).stream())
                .collect(Collectors.toSet());
        return locations.stream().filter(location -> !served.contains(location)).toList();
    }

    /** For each of its locations, the models that it serves. None stands for all. */
    public Map<String, List<String>> modelsByLocation(int major) {
        return Collections.unmodifiableMap(modelsByLocation.getOrDefault(major, new TreeMap<>()));
    }

    public FieldNames fieldNames(int major) {
        return fieldNames.computeIfAbsent(
                major,
                key -> outline(major)
                        .map(outline -> new FieldNames(outline.fields(), outline.physicalNames()))
                        .orElseThrow());
    }

    public Optional<RetirementNoted> retirement(MajorOrField target) {
        return Optional.ofNullable(retirements.get(target.key()));
    }

    public boolean live(int major) {
        return outlines.containsKey(major) && !retirements.containsKey(String.valueOf(major));
    }

    /** The newest version of the highest live major above this one. */
    public @Nullable String successorOf(int major) {
        return liveSuccessorOf(major)
                .flatMap(this::outline)
                .map(MajorOutline::version)
                .orElse(null);
    }

    public Optional<Integer> liveSuccessorOf(int major) {
        return outlines.tailMap(major, false).descendingKeySet().stream()
                .filter(this::live)
                .findFirst();
    }

    /** Those of the major itself and of its fields. */
    List<RetirementNoted> retirementsIn(int major) {
        return retirements.values().stream()
                .filter(noted -> noted.target().major() == major)
                .toList();
    }

    void note(VersionNoted fact) {
        outlines.put(fact.major(), fact.outline());
        fieldNames.remove(fact.major());
        Map<String, List<String>> served = modelsByLocation.computeIfAbsent(fact.major(), major -> new TreeMap<>());
        // Which model is at a location that is no longer named is not known any more, so it may be any.
        served.replaceAll((location, models) -> List.of());
        fact.outline()
                .locations()
                .forEach(location ->
                        served.put(location, fact.outline().modelsByLocation().getOrDefault(location, List.of())));
    }

    void note(RetirementNoted fact) {
        if (fact.at() == null) {
            retirements.remove(fact.target().key());
        } else {
            retirements.put(fact.target().key(), fact);
        }
        if (fact.inPlace() && fact.target().field() == null) {
            passOnLocationsOf(fact.target().major());
        }
    }

    /** A major that names no location is served where the one that it replaces was. It is the newest at that moment. */
    private void passOnLocationsOf(int replaced) {
        Map<String, List<String>> successor = modelsByLocation.lastEntry().getValue();
        if (successor.isEmpty()) {
            locations(replaced).forEach(location -> successor.put(location, List.of()));
        }
    }
}
