package dev.forewarn.migration.store;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;

/** Identifies one consumer's reading of one major. */
public record ReaderKey(ContractId contract, int major, ConsumerId consumer) {
    public ReaderKey as(ConsumerId other) {
        return new ReaderKey(contract, major, other);
    }

    String key() {
        return contract + " " + major + " " + consumer;
    }
}
