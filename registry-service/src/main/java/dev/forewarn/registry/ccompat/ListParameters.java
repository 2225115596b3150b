package dev.forewarn.registry.ccompat;

import java.util.List;
import java.util.stream.Stream;

/**
 * The query parameters of the Confluent API's lists.
 *
 * @param deleted whether what is soft-deleted is listed too
 * @param limit negative for all
 */
record ListParameters(boolean deleted, boolean deletedOnly, int offset, int limit) {
    boolean takes(boolean isDeleted) {
        return deletedOnly ? isDeleted : !isDeleted || deleted;
    }

    boolean withDeleted() {
        return deleted || deletedOnly;
    }

    <T> List<T> cut(Stream<T> all) {
        return all.skip(Math.max(offset, 0))
                .limit(limit < 0 ? Long.MAX_VALUE : limit)
                .toList();
    }
}
