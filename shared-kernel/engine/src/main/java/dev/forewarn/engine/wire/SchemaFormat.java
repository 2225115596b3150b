package dev.forewarn.engine.wire;

/** The schema languages that decide whether bytes decode. The names are Confluent's. */
public enum SchemaFormat {
    AVRO,
    JSON,
    PROTOBUF
}
