package dev.forewarn.engine.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ids and other names by which a field is recognised across versions.
 *
 * @param id an ODCS {@code id} or a Protobuf field number
 * @param aliases earlier names
 * @param physicalName the column's or table's name, where it is not the field's
 * @param typeName the named type or {@code $ref} that the field was expanded from
 * @param recursive whether the field repeats the enclosing one of the same {@code typeName}, and so is not expanded
 */
public record FieldIdentity(
        @Nullable String id,
        List<String> aliases,
        @Nullable String physicalName,
        @Nullable String typeName,
        boolean recursive) {

    public FieldIdentity {
        aliases = List.copyOf(aliases);
    }
}
