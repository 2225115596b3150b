package dev.forewarn.registry.contract;

import dev.forewarn.engine.model.DataContract;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import java.util.List;

/** P6: a consumer that a file lists becomes a subscription, if its team never had one here. A file never moves or ends one. */
final class ListedConsumerPolicy {
    private ListedConsumerPolicy() {}

    static List<ConsumerId> newSubscribers(Contract contract, DataContract model) {
        return model.consumers().stream()
                .map(listed -> ConsumerId.listed(TeamId.named(listed.team()), listed.use()))
                .filter(consumer -> !contract.everSubscribed(consumer.team()))
                .distinct()
                .toList();
    }
}
