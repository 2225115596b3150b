package dev.forewarn.engine.schema;

import dev.forewarn.engine.wire.SchemaFormat;
import dev.forewarn.engine.wire.json.SchemaGraph;

/** A JSON Schema of draft 4 to 2020-12, with its references resolved. */
public record JsonSchema(SchemaGraph graph) implements WireSchema {

    @Override
    public SchemaFormat format() {
        return SchemaFormat.JSON;
    }
}
