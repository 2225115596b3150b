package dev.forewarn.lifecycle.consumer;

import dev.forewarn.events.DormantReader;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.model.FieldNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The consumers of one contract: those that subscribed, and those that were seen reading. */
public final class ConsumerRoster {
    /** Stands for all fields in a read, as in {@code SELECT *}. */
    public static final String ALL_FIELDS = "*";

    private final TreeMap<ConsumerId, Subscription> subscriptions = new TreeMap<>();
    private final TreeMap<Integer, TreeMap<ConsumerId, Observed>> readers = new TreeMap<>();
    private final TreeMap<Integer, TreeMap<ConsumerId, Dormant>> dormant = new TreeMap<>();

    /** @param fields none where it uses all */
    public record Subscription(
            List<Integer> majors, @Nullable List<String> fields) {
        public Subscription without(int major) {
            return new Subscription(
                    majors.stream().filter(other -> other != major).toList(), fields);
        }
    }

    /**
     * @param fields those that its reads named
     * @param fieldsUnknown whether some of its reads named none
     */
    public record Observed(List<String> fields, boolean fieldsUnknown) {
        /** What it uses of a major that replaces its own in place (N4). A reader that names a vanished field then uses all. */
        public Observed carriedOverTo(FieldNames successor) {
            return fields.stream().allMatch(successor::knows) ? this : new Observed(List.of(ALL_FIELDS), fieldsUnknown);
        }

        public Observed plus(Observed other) {
            return new Observed(union(fields, other.fields), fieldsUnknown || other.fieldsUnknown);
        }

        /** Whether this includes all the fields of the other. */
        public boolean covers(Observed other) {
            return fields.containsAll(other.fields) && (fieldsUnknown || !other.fieldsUnknown);
        }

        /** Counts reads that name no field as reads of all fields, whatever a subscription says (R12). */
        public Observed neverNarrowed() {
            return fieldsUnknown ? plus(new Observed(List.of(ALL_FIELDS), true)) : this;
        }

        private boolean all() {
            return fields.contains(ALL_FIELDS);
        }
    }

    /** What a lapsed reader used to read. */
    public record Dormant(Observed observed, Instant lastSeen) {}

    /** A subscription to no major ends the subscription. */
    public void subscribe(ConsumerId consumer, Subscription subscription) {
        if (subscription.majors().isEmpty()) {
            subscriptions.remove(consumer);
        } else {
            subscriptions.put(consumer, subscription);
        }
    }

    public void unsubscribe(ConsumerId consumer) {
        subscriptions.remove(consumer);
    }

    public void see(ConsumerId consumer, int major, Observed observed) {
        readers.computeIfAbsent(major, key -> new TreeMap<>()).put(consumer, observed);
        dormant.getOrDefault(major, new TreeMap<>()).remove(consumer);
    }

    public void makeDormant(ConsumerId consumer, int major, Dormant past) {
        forget(consumer, major);
        dormant.computeIfAbsent(major, key -> new TreeMap<>()).put(consumer, past);
    }

    public void forget(ConsumerId consumer, int major) {
        readers.getOrDefault(major, new TreeMap<>()).remove(consumer);
        dormant.getOrDefault(major, new TreeMap<>()).remove(consumer);
    }

    /** Drops a major from a consumer's subscription, and forgets that it read it. */
    public void takeOff(ConsumerId consumer, int major) {
        subscription(consumer).ifPresent(old -> subscribe(consumer, old.without(major)));
        forget(consumer, major);
    }

    public void rename(ConsumerId from, ConsumerId to) {
        Optional.ofNullable(subscriptions.remove(from)).ifPresent(subscription -> subscriptions.put(to, subscription));
        renameReader(from, to);
    }

    public void renameReader(ConsumerId from, ConsumerId to) {
        readers.values()
                .forEach(onMajor -> Optional.ofNullable(onMajor.remove(from))
                        .ifPresent(observed -> onMajor.merge(to, observed, Observed::plus)));
        dormant.forEach((major, onMajor) -> {
            Optional.ofNullable(onMajor.remove(from)).ifPresent(past -> onMajor.putIfAbsent(to, past));
            reader(to, major).ifPresent(active -> onMajor.remove(to));
        });
    }

    public Optional<Subscription> subscription(ConsumerId consumer) {
        return Optional.ofNullable(subscriptions.get(consumer));
    }

    public boolean subscribes(ConsumerId consumer, int major) {
        return subscription(consumer)
                .filter(held -> held.majors().contains(major))
                .isPresent();
    }

    public Map<ConsumerId, Subscription> subscriptions() {
        return new TreeMap<>(subscriptions);
    }

    public Optional<Observed> reader(ConsumerId consumer, int major) {
        return Optional.ofNullable(readers.get(major)).map(onMajor -> onMajor.get(consumer));
    }

    public Map<ConsumerId, Observed> readers(int major) {
        return new TreeMap<>(readers.getOrDefault(major, new TreeMap<>()));
    }

    public Optional<Dormant> dormant(ConsumerId consumer, int major) {
        return Optional.ofNullable(dormant.get(major)).map(onMajor -> onMajor.get(consumer));
    }

    public List<DormantReader> dormant(int major) {
        return dormant.getOrDefault(major, new TreeMap<>()).entrySet().stream()
                .map(entry -> new DormantReader(
                        entry.getKey().team(),
                        entry.getKey().name(),
                        major,
                        undeclared(entry.getKey(), entry.getValue().observed()).fields(),
                        entry.getValue().lastSeen()))
                .toList();
    }

    /** Whether it is a reader of the major, or a dormant one. */
    public boolean knowsReader(ConsumerId consumer, int major) {
        return reader(consumer, major).isPresent() || dormant(consumer, major).isPresent();
    }

    /** All subscribers and readers, dormant ones included. */
    public Set<ConsumerId> everyone() {
        Set<ConsumerId> everyone = new TreeSet<>(subscriptions.keySet());
        readers.values().forEach(onMajor -> everyone.addAll(onMajor.keySet()));
        dormant.values().forEach(onMajor -> everyone.addAll(onMajor.keySet()));
        return everyone;
    }

    /** Who has a subscription to the major, or counts as its reader (R3). */
    public List<Use> remaining(int major) {
        Map<ConsumerId, Observed> undeclared = readers(major);
        List<Use> uses = new ArrayList<>();
        subscriptions.forEach((consumer, subscription) -> {
            if (subscription.majors().contains(major)) {
                uses.add(declared(consumer, subscription, undeclared.remove(consumer)));
            }
        });
        undeclared.forEach((consumer, observed) -> uses.add(undeclared(consumer, observed)));
        uses.sort(Comparator.comparing(Use::consumer));
        return Collections.unmodifiableList(uses);
    }

    /** What one consumer uses of a major, if it remains there. */
    public Optional<Use> useOf(ConsumerId consumer, int major) {
        Optional<Observed> observed = reader(consumer, major);
        return subscription(consumer)
                .filter(held -> held.majors().contains(major))
                .map(held -> declared(consumer, held, observed.orElse(null)))
                .or(() -> observed.map(seen -> undeclared(consumer, seen)));
    }

    public List<ConsumerId> subscribers(int major) {
        return remaining(major).stream()
                .filter(Use::declared)
                .map(Use::consumer)
                .toList();
    }

    private static Use undeclared(ConsumerId consumer, Observed observed) {
        return new Use(consumer, false, observed.fieldsUnknown() || observed.all() ? null : observed.fields());
    }

    /** A subscription tells which fields lie behind reads that name none. Without one, such reads use all. */
    private static Use declared(ConsumerId consumer, Subscription subscription, @Nullable Observed observed) {
        if (subscription.fields() == null || (observed != null && observed.all())) {
            return new Use(consumer, true, null);
        }
        return new Use(consumer, true, union(subscription.fields(), observed == null ? List.of() : observed.fields()));
    }

    private static List<String> union(List<String> some, List<String> others) {
        if (others.isEmpty() && some.size() < 2) {
            return some;
        }
        return Stream.concat(some.stream(), others.stream()).distinct().sorted().toList();
    }
}
