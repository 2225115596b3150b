package dev.forewarn.simulation.promise;

import dev.forewarn.simulation.promise.RealUse.Evidence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tracks what the consumers of one contract really use. They are honest: a subscription names all the majors that its
 * consumer still uses, and the fields behind those of its reads that name none.
 */
public final class RealUses {
    private static final Duration LEAST_MEMORY = Duration.ofDays(35);
    private static final Duration MOST_MEMORY = Duration.ofDays(400);
    /** Reads are kept by the day, so a gap may be a day short, and the last read of a day may be lost in a crash. */
    private static final Duration DAY = Duration.ofDays(1);

    private final List<RealUse> uses = new ArrayList<>();
    private final Map<String, List<Integer>> subscribedMajors = new HashMap<>();
    private final Map<List<Object>, Rhythm> rhythms = new HashMap<>();

    private record Rhythm(Instant lastRead, Duration longestGap) {
        Rhythm then(Rhythm next) {
            Duration gap = Duration.between(lastRead, next.lastRead).minus(DAY);
            return new Rhythm(next.lastRead, gap.compareTo(longestGap) > 0 ? gap : longestGap);
        }

        Instant remembersUntil() {
            long hours = Math.min(MOST_MEMORY.toHours(), longestGap.toHours() * 3 / 2);
            return lastRead.plus(Duration.ofHours(Math.max(LEAST_MEMORY.toHours(), hours)))
                    .minus(DAY);
        }
    }

    RealUses() {}

    /** The consumer stops using all that its new subscription leaves out. */
    public void narrow(String consumer, List<Integer> majors, Set<String> fields) {
        uses.removeIf(use -> use.consumer.equals(consumer) && !majors.contains(use.major));
        of(consumer).filter(use -> use.evidence == Evidence.SUBSCRIPTION).forEach(use -> use.fields.retainAll(fields));
    }

    public void subscribe(String consumer, int major, Set<String> fields, Instant at, boolean acknowledged) {
        RealUse use = new RealUse(consumer, major, fields, Evidence.SUBSCRIPTION, at, Instant.MAX);
        use.acknowledged = acknowledged;
        uses.add(use);
    }

    /** @param named whether the report names the fields */
    public void read(
            String consumer,
            int major,
            Set<String> fields,
            boolean named,
            Instant at,
            Instant answeredAt,
            boolean acknowledged) {
        Rhythm once = new Rhythm(at, Duration.ZERO);
        List<Object> reader = List.of(consumer, major);
        Rhythm rhythm = acknowledged ? rhythms.merge(reader, once, Rhythm::then) : once;
        if (!acknowledged) {
            // The read may have arrived, and so have cut a gap in two.
            rhythms.computeIfPresent(reader, (key, known) -> new Rhythm(at, known.longestGap));
        }
        if (named || !subscribes(consumer, major)) {
            Evidence evidence = named ? Evidence.READ_OF_FIELDS : Evidence.READ;
            RealUse use = new RealUse(consumer, major, fields, evidence, at, rhythm.remembersUntil());
            use.answeredAt = answeredAt;
            use.acknowledged = acknowledged;
            uses.add(use);
        }
    }

    /** Takes a subscription from the log, since a consumer can look up one that was carried over or never confirmed. */
    void noteSubscription(String consumer, List<Integer> majors) {
        subscribedMajors.put(consumer, majors);
        uses.removeIf(
                use -> use.consumer.equals(consumer) && use.evidence == Evidence.READ && majors.contains(use.major));
    }

    /** The consumer now reads the same fields of the successor, unless it has said what it uses there. */
    void moveOn(String consumer, int major, int successor, Instant readyAt) {
        if (!subscribes(consumer, successor)) {
            uses.addAll(of(consumer)
                    .filter(use -> use.major == major && use.since.isBefore(readyAt))
                    .map(use -> use.copyOn(successor))
                    .toList());
        }
    }

    Stream<RealUse> on(int major) {
        return uses.stream().filter(use -> use.major == major);
    }

    Stream<RealUse> of(String consumer) {
        return uses.stream().filter(use -> use.consumer.equals(consumer));
    }

    private boolean subscribes(String consumer, int major) {
        return subscribedMajors.getOrDefault(consumer, List.of()).contains(major);
    }
}
