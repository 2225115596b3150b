package dev.forewarn.registry.subject;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.subject.SentSchema;
import dev.forewarn.engine.wire.SchemaFormat;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A schema that a caller sent, with its references looked up.
 *
 * @param metadata as canonical JSON, like {@code ruleSet}; null if it was left out
 * @param hash of its content; lazy, because a check against one version never needs it
 * @param parsed null if the schema cannot be parsed, which only an import accepts
 * @param fault why it cannot be parsed
 */
record SubmittedSchema(
        SchemaFormat format,
        String text,
        List<SchemaReference> references,
        @Nullable String metadata,
        @Nullable String ruleSet,
        Supplier<String> hash,
        @Nullable SentSchema parsed,
        @Nullable String fault) {
    private static final String EMPTY = "{}";

    String content() {
        return hash.get();
    }

    SentSchema readable() {
        if (parsed == null) {
            throw ConfluentError.BAD_SCHEMA.because("Invalid schema. %s", requireNonNull(fault));
        }
        return parsed;
    }

    /** Returns a copy that takes an earlier schema's metadata and rules, where this one gives none. */
    SubmittedSchema inheriting(StoredSchema earlier) {
        return new SubmittedSchema(
                format,
                text,
                references,
                metadata == null ? earlier.metadata() : metadata,
                ruleSet == null ? earlier.ruleSet() : ruleSet,
                hash,
                parsed,
                fault);
    }

    /** Returns true if a stored schema has the metadata and rules that this one gives. */
    boolean agreesWith(StoredSchema schema) {
        return (metadata == null || Objects.equals(kept(metadata), schema.metadata()))
                && (ruleSet == null || Objects.equals(kept(ruleSet), schema.ruleSet()));
    }

    boolean is(StoredSchema schema) {
        return content().equals(schema.content())
                && Objects.equals(kept(metadata), schema.metadata())
                && Objects.equals(kept(ruleSet), schema.ruleSet());
    }

    String guid() {
        return UUID.nameUUIDFromBytes(
                        (content() + "\n" + kept(metadata) + "\n" + kept(ruleSet)).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    StoredSchema numbered(int id, String guid, SubjectName home) {
        return new StoredSchema(id, guid, format, text, references, kept(metadata), kept(ruleSet), content(), home);
    }

    /** A caller sends an empty object to stop inheriting, and that is stored as null. */
    private static @Nullable String kept(@Nullable String json) {
        return EMPTY.equals(json) ? null : json;
    }
}
