package dev.forewarn.registry.proposal;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * N13: neither a lapse of its reads nor a claim ends a consumer's running notice. This remembers what such a consumer
 * used, so that it stays affected until it is cleared, dismissed or ignored.
 */
final class RunningNoticePolicy {
    private final TreeMap<ConsumerId, Use> kept = new TreeMap<>();

    /**
     * The use to remember for a consumer whose reads are about to lapse, or to count under another name. Empty if there is
     * nothing new to remember.
     *
     * @param status that of the notice under its present name
     */
    Optional<Use> useToKeep(ConsumerId name, ConsumerId newName, @Nullable NoticeStatus status, @Nullable Use present) {
        if (status == null || !status.open()) {
            return Optional.empty();
        }
        return Stream.of(present, kept.get(name), kept.get(newName))
                .filter(Objects::nonNull)
                .map(use -> new Use(newName, false, requireNonNull(use).fields()))
                .reduce(Use::plus)
                .filter(use -> !use.equals(kept.get(newName)));
    }

    boolean keeps(ConsumerId consumer) {
        return kept.containsKey(consumer);
    }

    /** These uses, with the remembered ones of the consumers that have had a notice. */
    List<Use> addTo(List<Use> remaining, Set<ConsumerId> notified) {
        if (kept.isEmpty()) {
            return remaining;
        }
        TreeMap<ConsumerId, Use> all = new TreeMap<>(kept);
        all.keySet().retainAll(notified);
        remaining.forEach(use -> all.merge(use.consumer(), use, Use::plus));
        return List.copyOf(all.values());
    }

    void note(ProposalFact.UseKept fact) {
        kept.compute(fact.consumer(), (consumer, before) -> fact.use());
    }
}
