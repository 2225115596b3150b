package dev.forewarn.engine.change;

import dev.forewarn.model.FieldPath;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two versions.
 *
 * @param rule the id of a {@link ChangeRule}
 * @param path the model or field under its old name, or null for the contract as a whole
 * @param after for a rename, the new path
 * @param advice what to do instead, or about it
 * @param undecodable whether an old Avro or Protobuf reader cannot decode the new data
 */
public record ChangeFinding(
        String rule,
        ChangeSeverity severity,
        @Nullable FieldPath path,
        @Nullable String before,
        @Nullable String after,
        String message,
        String advice,
        boolean undecodable) {}
