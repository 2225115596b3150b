package dev.forewarn.migration.readership;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.platform.consumer.Standing;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** When each consumer last left each major or field. Its reads up to then no longer count. */
final class Leavings {
    private final HashMap<ConsumerId, TreeMap<String, Leaving>> byConsumer = new HashMap<>();

    /** @param promised whether it said so itself, and has not been seen since, so that a later read is worth an alert */
    record Leaving(Target target, Instant at, boolean promised) {}

    void add(ConsumerId consumer, Target target, Instant at, boolean promised) {
        byConsumer
                .computeIfAbsent(consumer, key -> new TreeMap<>())
                .merge(
                        target.key(),
                        new Leaving(target, at, promised),
                        (was, is) -> new Leaving(target, Standing.later(was.at(), at), promised));
    }

    /** The consumer is back. Its reads from before it left stay cleared. */
    void release(ConsumerId consumer, Target target) {
        of(consumer, target).ifPresent(leaving -> add(consumer, target, leaving.at(), false));
    }

    /** Also those that are dormant or gone now, as they may read again. */
    void releaseAll(Target target) {
        byConsumer.keySet().forEach(consumer -> release(consumer, target));
    }

    void clear(ConsumerId consumer) {
        byConsumer.remove(consumer);
    }

    void rename(ConsumerId from, ConsumerId to) {
        Optional.ofNullable(byConsumer.remove(from)).ifPresent(leavings -> byConsumer.putIfAbsent(to, leavings));
    }

    Optional<Leaving> of(ConsumerId consumer, Target target) {
        return Optional.ofNullable(byConsumer.get(consumer)).map(leavings -> leavings.get(target.key()));
    }

    /** Those of a major and of its fields. */
    List<Leaving> within(ConsumerId consumer, int major) {
        return byConsumer.getOrDefault(consumer, new TreeMap<>()).values().stream()
                .filter(leaving -> leaving.target().major() == major)
                .toList();
    }
}
