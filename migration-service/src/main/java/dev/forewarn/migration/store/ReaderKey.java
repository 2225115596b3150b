package dev.forewarn.migration.store;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;

/** One consumer on one major. */
public record ReaderKey(ContractId contract, int major, ConsumerId consumer) {
    /** The same major, read by another consumer. */
    public ReaderKey as(ConsumerId other) {
        return new ReaderKey(contract, major, other);
    }

    String key() {
        return contract + " " + major + " " + consumer;
    }
}
