package dev.forewarn.engine.schema;

import dev.forewarn.engine.wire.SchemaFormat;
import org.apache.avro.Schema;

/** An Avro schema, with its references resolved. */
public record AvroSchema(Schema schema) implements WireSchema {

    @Override
    public SchemaFormat format() {
        return SchemaFormat.AVRO;
    }
}
