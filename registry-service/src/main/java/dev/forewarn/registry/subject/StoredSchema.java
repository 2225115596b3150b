package dev.forewarn.registry.subject;

import dev.forewarn.engine.wire.SchemaFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A schema under its id, which is the same in all subjects and never changes.
 *
 * @param text as it was first sent
 * @param metadata JSON, like {@code ruleSet}; both are for clients to act on
 * @param content the hash of what it declares and refers to, whatever its layout, metadata and rules
 * @param home the subject that it was first registered under
 */
public record StoredSchema(
        int id,
        String guid,
        SchemaFormat format,
        String text,
        List<SchemaReference> references,
        @Nullable String metadata,
        @Nullable String ruleSet,
        String content,
        SubjectName home) {}
