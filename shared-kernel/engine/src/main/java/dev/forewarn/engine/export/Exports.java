package dev.forewarn.engine.export;

import dev.forewarn.engine.model.DataContract;

/** Writes contracts in other formats. */
public final class Exports {

    private Exports() {}

    /** ODCS 3.1 as YAML. What ODCS has no words for goes into custom properties that Forewarn reads back. */
    public static Export odcs(DataContract contract) {
        return new OdcsDocument(contract).write();
    }

    /** JSON Schema 2020-12 for one record. Several models become {@code $defs}, of which a record matches any. */
    public static Export jsonSchema(DataContract contract) {
        return new JsonSchemaDocument(contract).write();
    }
}
