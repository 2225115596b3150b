package dev.forewarn.registry.contract;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.consumer.Roster;
import dev.forewarn.platform.consumer.StaleSources;
import dev.forewarn.registry.contract.ContractFact.ClaimNoted;
import dev.forewarn.registry.contract.ContractFact.ConsumerTransferred;
import dev.forewarn.registry.contract.ContractFact.ReaderNoted;
import dev.forewarn.registry.contract.ContractFact.SourceNoted;
import dev.forewarn.registry.contract.ContractFact.SubscriptionChanged;
import dev.forewarn.registry.contract.ContractFact.SubscriptionEnded;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Optional;
import org.axonframework.eventsourcing.EventSourcingHandler;
import org.jspecify.annotations.Nullable;

/** The part of a contract that knows its consumers, and how far that knowledge can be trusted. */
final class Audience {
    private final Roster roster = new Roster();
    private final StaleSources staleSources = new StaleSources();
    private final HashSet<TeamId> everSubscribed = new HashSet<>();
    private final HashMap<ConsumerId, ConsumerId> successors = new HashMap<>();

    Roster roster() {
        return roster;
    }

    StaleSources staleSources() {
        return staleSources;
    }

    boolean everSubscribed(@Nullable TeamId team) {
        return everSubscribed.contains(team);
    }

    Optional<ConsumerId> successorOf(ConsumerId consumer) {
        return Optional.ofNullable(successors.get(consumer));
    }

    @EventSourcingHandler
    void on(ConsumerTransferred fact) {
        successors.replaceAll((first, last) -> last.equals(fact.from()) ? fact.to() : last);
        successors.put(fact.from(), fact.to());
        roster.rename(fact.from(), fact.to());
        roster.subscription(fact.to())
                .ifPresent(moved -> everSubscribed.add(fact.to().team()));
    }

    @EventSourcingHandler
    void on(SubscriptionChanged fact) {
        roster.subscribe(fact.consumer(), new Roster.Subscription(fact.majors(), fact.fields()));
        everSubscribed.add(fact.consumer().team());
    }

    @EventSourcingHandler
    void on(SubscriptionEnded fact) {
        roster.unsubscribe(fact.consumer());
    }

    @EventSourcingHandler
    void on(ReaderNoted fact) {
        if (fact.observed() == null) {
            roster.forget(fact.consumer(), fact.major());
        } else {
            roster.see(fact.consumer(), fact.major(), fact.observed());
        }
    }

    @EventSourcingHandler
    void on(ClaimNoted fact) {
        roster.renameReader(fact.from(), fact.to());
    }

    @EventSourcingHandler
    void on(SourceNoted fact) {
        if (fact.lastReport() == null) {
            staleSources.remove(fact.source());
        } else {
            staleSources.add(fact.source(), fact.lastReport());
        }
    }
}
