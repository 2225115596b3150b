package dev.forewarn.simulation.oracle;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tracks who certainly uses what, and since when without a break. A use that is uncertain is left out. */
final class OracleUsage {
    final OracleReads reads = new OracleReads();

    private final Map<String, Subscription> subscriptions = new TreeMap<>();
    private final Map<FieldUse, Instant> subscribedSince = new HashMap<>();
    private final Map<FieldUse, Instant> usedSince = new HashMap<>();

    record Subscription(List<Integer> majors, Set<String> fields) {}

    /** Notes a subscription, and returns the majors that the consumer has dropped. */
    List<Integer> subscribe(String consumer, Subscription subscription) {
        Subscription old = subscriptions.put(consumer, subscription);
        List<Integer> dropped = new ArrayList<>(old == null ? List.of() : old.majors());
        dropped.removeAll(subscription.majors());
        return dropped;
    }

    void drop(String consumer, int major) {
        subscriptions.replaceAll((who, old) -> !ConsumerNames.same(who, consumer)
                ? old
                : new Subscription(
                        old.majors().stream().filter(other -> other != major).toList(), old.fields()));
    }

    /** Renames a transferred consumer, which keeps the dates since which it has used things (P10). */
    void transfer(String from, String to) {
        Subscription moved = subscriptions.remove(from);
        if (moved != null) {
            subscriptions.put(to, moved);
        }
        reads.rename(from, to);
        for (Map<FieldUse, Instant> since : List.of(subscribedSince, usedSince)) {
            new HashMap<>(since).forEach((use, time) -> {
                if (use.consumer().equals(from)) {
                    since.put(new FieldUse(to, use.major(), use.item()), time);
                }
            });
        }
    }

    /** Notes which uses have begun and ended. Call it before and after each change. */
    void update(Instant now) {
        keep(subscribedSince, uses(now, now, Instant.MIN), now);
        keep(usedSince, uses(now, now, now), now);
    }

    /** Returns the uses that count now, from the subscriptions and the reads up to these times. */
    Set<FieldUse> uses(Instant now, Instant subscriptionsUpTo, Instant readsUpTo) {
        Set<FieldUse> uses = new LinkedHashSet<>();
        subscriptions.forEach((consumer, subscription) ->
                subscription.majors().forEach(major -> add(uses, consumer, major, subscription.fields())));
        uses.removeIf(use -> subscribedSince.getOrDefault(use, now).isAfter(subscriptionsUpTo));
        reads.counting(now).filter(read -> !read.sureFrom().isAfter(readsUpTo)).forEach(read -> {
            // A subscription tells which fields lie behind a read that names none (N1).
            Subscription own = subscriptions.get(read.consumer());
            boolean all =
                    read.fields().isEmpty() && (own == null || !own.majors().contains(read.major()));
            add(uses, read.consumer(), read.major(), all ? VersionShape.NAMES : read.fields());
        });
        return uses;
    }

    boolean subscribedBefore(FieldUse use, @Nullable Instant time) {
        return time != null && subscribedSince.getOrDefault(use, Instant.MAX).isBefore(time);
    }

    boolean usedBefore(FieldUse use, Instant time) {
        return usedSince.getOrDefault(use, Instant.MAX).isBefore(time);
    }

    /** Returns true if the subscription is older than the change. With {@code consent}, that gives it a veto. */
    boolean priorSubscriber(FieldUse use, Instant began) {
        return subscribedBefore(new FieldUse(use.consumer(), use.major(), VersionShape.WHOLE), began);
    }

    private static void add(Set<FieldUse> uses, String consumer, int major, Set<String> fields) {
        uses.add(new FieldUse(consumer, major, VersionShape.WHOLE));
        fields.forEach(field -> uses.add(new FieldUse(consumer, major, field)));
    }

    private static void keep(Map<FieldUse, Instant> since, Set<FieldUse> current, Instant now) {
        since.keySet().retainAll(current);
        current.forEach(use -> since.putIfAbsent(use, now));
    }
}
