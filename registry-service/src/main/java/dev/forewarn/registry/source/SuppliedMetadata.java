package dev.forewarn.registry.source;

import dev.forewarn.engine.read.Supplied;
import org.jspecify.annotations.Nullable;

/** The query parameters that supply what a contract file lacks. */
public record SuppliedMetadata(
        @Nullable String id,
        @Nullable String owner,
        @Nullable String version) {

    /** Leaves out the owner, which the registry records by itself, and which is no part of a version's content. */
    public Supplied supplied() {
        return new Supplied(id, null, version);
    }
}
