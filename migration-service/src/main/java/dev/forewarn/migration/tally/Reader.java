package dev.forewarn.migration.tally;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;

/** One consumer on one major. */
public record Reader(ContractId contract, int major, ConsumerId consumer) {
    /** The same major, read by another consumer. */
    public Reader as(ConsumerId other) {
        return new Reader(contract, major, other);
    }

    String key() {
        return contract + " " + major + " " + consumer;
    }
}
