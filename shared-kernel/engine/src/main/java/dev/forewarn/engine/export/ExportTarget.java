package dev.forewarn.engine.export;

import dev.forewarn.engine.model.DataContract;
import java.util.Arrays;
import java.util.Optional;

/** The formats that a contract can be exported to, under the names that users type. */
public enum ExportTarget {
    ODCS("odcs"),
    JSON_SCHEMA("json-schema|jsonschema"),
    AVRO("avro"),
    DBT("dbt"),
    SODACL("sodacl|soda"),
    GREAT_EXPECTATIONS("great-expectations|gx"),
    MARKDOWN("markdown|md");

    public static final String NAMES = "odcs, json-schema, avro, dbt, sodacl, great-expectations or markdown";

    private final String namePattern;

    ExportTarget(String namePattern) {
        this.namePattern = namePattern;
    }

    public static Optional<ExportTarget> named(String name) {
        return Arrays.stream(values())
                .filter(format -> name.matches("(?i)" + format.namePattern))
                .findFirst();
    }

    public ExportResult write(DataContract contract) {
        return switch (this) {
            case ODCS -> ContractExporter.odcs(contract);
            case JSON_SCHEMA -> ContractExporter.jsonSchema(contract);
            case AVRO -> ContractExporter.avro(contract);
            case DBT -> ContractExporter.dbt(contract);
            case SODACL -> ContractExporter.sodaCl(contract);
            case GREAT_EXPECTATIONS -> ContractExporter.greatExpectations(contract);
            case MARKDOWN -> ContractExporter.markdown(contract);
        };
    }
}
