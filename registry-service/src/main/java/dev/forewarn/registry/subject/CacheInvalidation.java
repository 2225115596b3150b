package dev.forewarn.registry.subject;

import dev.forewarn.registry.contract.ContractFact;

/** Which events can change an answer that was right before. Most registrations change none. */
public final class CacheInvalidation {
    private CacheInvalidation() {}

    /** A schema by its id. */
    public static boolean schemas(Object event) {
        return event instanceof SubjectFact.SchemaVersionsDeleted deleted && deleted.permanent();
    }

    /** The version that has a schema. */
    public static boolean lookUps(Object event) {
        return event instanceof SubjectFact.SchemaVersionsDeleted
                || event instanceof SubjectFact.SubjectConfigured
                || (event instanceof SubjectFact.SchemaRegistered registered && registered.imported())
                || (event instanceof SubjectFact.SchemaStored stored
                        && (stored.schema().metadata() != null
                                || stored.schema().ruleSet() != null));
    }

    /** Which major a schema belongs to, and whether that is live. */
    public static boolean bindings(Object event) {
        return event instanceof SubjectFact.SubjectNamed
                || event instanceof SubjectFact.SubjectTransferred
                || event instanceof SubjectFact.SchemaCarriedOver
                || (event instanceof SubjectFact.SchemaRegistered registered
                        && !registered.editions().isEmpty())
                || event instanceof ContractFact.MajorRetired
                || event instanceof ContractFact.OwnershipTransferred;
    }
}
