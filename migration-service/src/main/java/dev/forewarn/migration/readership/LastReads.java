package dev.forewarn.migration.readership;

import dev.forewarn.lifecycle.Instants;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * When a consumer last read a major, in all and in detail. Adding the same reads twice, or in another order, gives the
 * same result.
 *
 * @param unnamed its last read that named no fields
 * @param fields its last read of each field that it named
 * @param sources its last read that each source reported
 */
public record LastReads(Instant last, Instant unnamed, Map<String, Instant> fields, Map<String, Instant> sources) {
    public static final LastReads NEVER = new LastReads(Instant.EPOCH, Instant.EPOCH, Map.of(), Map.of());

    public LastReads plus(LastReads other) {
        if (other.covers(this)) {
            return other;
        }
        return new LastReads(
                Instants.later(last, other.last),
                Instants.later(unnamed, other.unnamed),
                latest(fields, other.fields),
                latest(sources, other.sources));
    }

    /** With other names for its fields. */
    public LastReads renamed(UnaryOperator<String> newName) {
        Map<String, Instant> renamed = new TreeMap<>();
        fields.forEach((name, at) -> renamed.merge(newName.apply(name), at, Instants::later));
        return new LastReads(last, unnamed, renamed, sources);
    }

    /** The same reads once more, which no source has reported. */
    public LastReads repeatedAt(Instant at) {
        Map<String, Instant> again = new TreeMap<>(fields);
        again.replaceAll((name, earlier) -> at);
        return new LastReads(at, unnamed.equals(Instant.EPOCH) ? unnamed : at, again, sources);
    }

    /** The last read of each field, and that of {@link ReadWindows#UNNAMED} if there was one. */
    Map<String, Instant> parts() {
        if (unnamed.equals(Instant.EPOCH)) {
            return fields;
        }
        Map<String, Instant> parts = new TreeMap<>(fields);
        parts.put(ReadWindows.UNNAMED, unnamed);
        return parts;
    }

    /** The earliest part that is after this time, which is the next to lapse. */
    public Optional<Instant> oldestAfter(Instant time) {
        return Stream.concat(Stream.of(last, unnamed), fields.values().stream())
                .filter(time::isBefore)
                .min(Comparator.naturalOrder());
    }

    /** A consumer's newest reads mostly say all that its earlier ones did, and then nothing needs merging. */
    public boolean covers(LastReads other) {
        return !last.isBefore(other.last)
                && !unnamed.isBefore(other.unnamed)
                && covers(fields, other.fields)
                && covers(sources, other.sources);
    }

    private static boolean covers(Map<String, Instant> some, Map<String, Instant> others) {
        for (Map.Entry<String, Instant> other : others.entrySet()) {
            Instant at = some.get(other.getKey());
            if (at == null || at.isBefore(other.getValue())) {
                return false;
            }
        }
        return true;
    }

    private static Map<String, Instant> latest(Map<String, Instant> some, Map<String, Instant> others) {
        Map<String, Instant> merged = new TreeMap<>(some);
        others.forEach((name, at) -> merged.merge(name, at, Instants::later));
        return merged;
    }
}
