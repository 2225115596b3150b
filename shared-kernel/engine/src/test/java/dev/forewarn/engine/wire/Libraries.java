package dev.forewarn.engine.wire;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The reference libraries as a user would set them up, with none of the engine's code between. */
final class Libraries {
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    /** How many schemas each property test makes. Raise it with {@code -Dforewarn.seeds=100000} for a long run. */
    static final int SEEDS = Integer.getInteger("forewarn.seeds", 120);

    private static final SchemaRegistry VALIDATORS = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_7,
            registry -> registry.schemaCacheEnabled(false)
                    .schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .formatAssertionsEnabled(false)
                            .build()));

    private Libraries() {}

    static Predicate<JsonNode> validator(String schema) {
        String standard = schema.replaceAll(
                        "http://iglucentral[^\"]*self-desc[^\"]*", "http://json-schema.org/draft-04/schema#")
                .replaceAll("\"content(Encoding|MediaType)\"", "\"x-content$1\"");
        var validator = VALIDATORS.getSchema(JSON.readTree(standard));
        return document -> validator.validate(document).isEmpty();
    }

    /** Avro 1.12.2 sizes up an array by the reader's items, and wrongly refuses one that is too near the end of its input. */
    static Object read(Schema writer, Schema reader, byte[] bytes) throws IOException {
        byte[] padded = Arrays.copyOf(bytes, bytes.length + 4096);
        return new GenericDatumReader<>(writer, reader, new GenericData())
                .read(null, DecoderFactory.get().binaryDecoder(padded, null));
    }

    static boolean decodes(Schema writer, Schema reader, byte[] bytes) {
        try {
            read(writer, reader, bytes);
            return true;
        } catch (IOException | RuntimeException e) {
            return false;
        }
    }

    static byte[] bytes(WireOutcome outcome) {
        return Base64.getDecoder().decode(outcome.witness().base64());
    }
}
