package dev.forewarn.registry.subscription;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.consumer.ConsumerRoster;
import dev.forewarn.registry.contract.ContractChanges;
import dev.forewarn.registry.contract.ContractChanges.Waiting;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.contract.MajorHeaders;
import dev.forewarn.registry.source.SourceStore;
import dev.forewarn.registry.team.Teams;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Takes, changes and ends subscriptions. */
@Component
class Subscriptions {
    private final ContractChanges changes;
    private final Teams teams;
    private final SubscriptionPolicy policy;

    Subscriptions(ContractChanges changes, Teams teams, SourceStore sources) {
        this.changes = changes;
        this.teams = teams;
        this.policy = new SubscriptionPolicy(sources);
    }

    /** Returns the headers that warn if its lowest major is deprecated. */
    HttpHeaders put(Actor actor, ContractId id, ConsumerId consumer, ConsumerRoster.Subscription wanted) {
        teams.requireRegistered(requireNonNull(consumer.team()));
        return changes.make(actor, id, Waiting.NONE, HttpHeaders.class, contract -> {
            List<Major> majors = policy.admit(contract, consumer, wanted);
            contract.subscribe(consumer, wanted);
            return MajorHeaders.of(contract, majors.get(0));
        });
    }

    /** Ending one that is not there changes nothing, and succeeds. */
    void end(Actor actor, ContractId id, ConsumerId consumer) {
        changes.make(actor, id, Waiting.NONE, Boolean.class, contract -> {
            contract.subscribe(consumer, new ConsumerRoster.Subscription(List.of(), null));
            return true;
        });
    }
}
