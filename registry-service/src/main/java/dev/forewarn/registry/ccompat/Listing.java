package dev.forewarn.registry.ccompat;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a list.
 *
 * @param deleted whether what is soft-deleted is listed too
 * @param limit all, if left out or negative
 */
record Listing(
        @Nullable Boolean deleted,
        @Nullable Boolean deletedOnly,
        @Nullable Integer offset,
        @Nullable Integer limit) {
    boolean takes(boolean isDeleted) {
        return Boolean.TRUE.equals(deletedOnly) ? isDeleted : !isDeleted || withDeleted();
    }

    boolean withDeleted() {
        return Boolean.TRUE.equals(deleted) || Boolean.TRUE.equals(deletedOnly);
    }

    <T> List<T> cut(Stream<T> all) {
        return all.skip(offset == null ? 0 : Math.max(offset, 0))
                .limit(limit == null || limit < 0 ? Long.MAX_VALUE : limit)
                .toList();
    }
}
