package dev.forewarn.engine.export;

import dev.forewarn.engine.model.DataContract;

/** Writes contracts in other formats. */
public final class ContractExporter {

    private ContractExporter() {}

    /** Writes ODCS 3.1 as YAML. What ODCS cannot express goes into custom properties that Forewarn reads back. */
    public static ExportResult odcs(DataContract contract) {
        return new OdcsDocument(contract).write();
    }

    /** JSON Schema 2020-12 for one record. Several models become {@code $defs}, of which a record matches any. */
    public static ExportResult jsonSchema(DataContract contract) {
        return new JsonSchemaDocument(contract).write();
    }

    /** dbt's YAML: a model with an enforced contract and data tests for each model, and a source for each freshness. */
    public static ExportResult dbt(DataContract contract) {
        return new DbtDocument(contract).write();
    }

    public static ExportResult sodaCl(DataContract contract) {
        return new SodaDocument(contract).write();
    }

    /** A suite for the contract's first model. */
    public static ExportResult greatExpectations(DataContract contract) {
        return new ExpectationSuite(contract).write();
    }

    public static ExportResult avro(DataContract contract) {
        return new AvroDocument(contract).write();
    }

    public static ExportResult markdown(DataContract contract) {
        return new MarkdownDocument(contract).write();
    }
}
