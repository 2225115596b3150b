package dev.forewarn.events.id;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

public record DeprecationId(@JsonValue String value) implements CauseId {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public DeprecationId {}

    /** The id of a contract's n-th deprecation. */
    public static DeprecationId of(ContractId contract, int ordinal) {
        return new DeprecationId("d-" + Identifiers.derived(12, "deprecation", contract, ordinal));
    }

    @Override
    public String toString() {
        return value;
    }
}
