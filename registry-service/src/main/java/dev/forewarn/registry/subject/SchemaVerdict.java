package dev.forewarn.registry.subject;

import dev.forewarn.engine.model.Version;
import dev.forewarn.events.Finding;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.source.Candidate;
import java.util.List;

/** What a contract says to a schema that is offered on its subject. */
sealed interface SchemaVerdict {
    Contract contract();

    /** The contract promises this schema already. */
    record Fits(Contract contract, String edition) implements SchemaVerdict {}

    /** It has no breaking finding, and becomes this minor version. */
    record Extends(Contract contract, Candidate candidate) implements SchemaVerdict {}

    /** @param code as in the rejection log */
    record Refused(Contract contract, Version version, String code, String detail, List<Finding> findings)
            implements SchemaVerdict {}
}
