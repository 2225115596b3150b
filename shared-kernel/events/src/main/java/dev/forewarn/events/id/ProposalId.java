package dev.forewarn.events.id;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

public record ProposalId(@JsonValue String value) implements CauseId {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public ProposalId {}

    /** The id of a contract's n-th proposal. */
    public static ProposalId of(ContractId contract, int ordinal) {
        return new ProposalId("p-" + Identifiers.derived(12, "proposal", contract, ordinal));
    }

    @Override
    public String toString() {
        return value;
    }
}
