package dev.forewarn.engine.wire;

import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A record that the writer's schema allows and the reader rejects or misreads.
 *
 * @param json the record as JSON text
 * @param base64 its binary encoding, for Avro and Protobuf
 */
public record Witness(String json, @Nullable String base64) {

    public static Witness binary(String json, byte[] bytes) {
        return new Witness(json, Base64.getEncoder().encodeToString(bytes));
    }
}
