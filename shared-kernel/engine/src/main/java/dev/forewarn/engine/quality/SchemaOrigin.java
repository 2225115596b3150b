package dev.forewarn.engine.quality;

import dev.forewarn.engine.model.DataContract;

/** The language that a model's fields were written in, since that affects which values they accept. */
enum SchemaOrigin {
    JSON_SCHEMA,
    AVRO,
    PROTOBUF,
    DBT,
    /** ODCS and the Data Contract Specification. */
    STANDARD;

    static SchemaOrigin of(DataContract contract) {
        if (contract.format().equals("dbt")) {
            return DBT;
        }
        if (contract.wire() == null
                || contract.format().equals("odcs")
                || contract.format().equals("dcs")) {
            return STANDARD;
        }
        return switch (contract.wire().format()) {
            case JSON -> JSON_SCHEMA;
            case AVRO -> AVRO;
            case PROTOBUF -> PROTOBUF;
        };
    }
}
