package dev.forewarn.cli.guard;

import dev.forewarn.engine.schema.WireSchema;
import dev.forewarn.engine.wire.SchemaFormat;
import org.jspecify.annotations.Nullable;

/** How a topic's values must be written. One in another encoding would pass the rules, and break its consumers. */
enum TopicEncoding {
    ANY,
    JSON,
    AVRO,
    PROTOBUF;

    /** A JSON Schema implies no encoding, because it often describes records that travel in another format. */
    static TopicEncoding of(@Nullable WireSchema wire) {
        return wire == null || wire.format() == SchemaFormat.JSON
                ? ANY
                : valueOf(wire.format().name());
    }

    void require(SchemaFormat found) throws UndecodableException {
        if (this != ANY && !name().equals(found.name())) {
            throw new UndecodableException("it is not %s%s, as this topic's records must be"
                    .formatted(this == JSON ? "" : "Confluent-framed ", name()));
        }
    }
}
