package dev.forewarn.migration.tally;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;

/** One consumer on one major. */
public record Reader(ContractId contract, int major, ConsumerId consumer) {
    String key() {
        return contract + " " + major + " " + consumer;
    }
}
