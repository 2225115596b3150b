package dev.forewarn.lifecycle.gate;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.Terms;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.consumer.Use;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Where the terms ask for consent, time does not clear a subscription that is older than the change. Only an override does (N10). */
public final class ConsentPolicy {
    private ConsentPolicy() {}

    /** Those that subscribed before the change began, and still do. */
    public static Set<ConsumerId> vetoHolders(
            Terms terms, Collection<ConsumerId> priorSubscribers, List<Use> remaining) {
        Set<ConsumerId> prior = terms.consent() ? Set.copyOf(priorSubscribers) : Set.of();
        return remaining.stream()
                .filter(Use::declared)
                .map(Use::consumer)
                .filter(prior::contains)
                .collect(Collectors.toSet());
    }

    public static Blocker blocker(ConsumerId consumer) {
        return Blocker.of(
                consumer,
                Blocker.Reason.CONSENT_REQUIRED,
                null,
                "has not consented, and the terms say that time does not clear it");
    }
}
