package dev.forewarn.migration.group;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The position of one consumer group on one topic.
 *
 * @param offsets the committed offset of each partition that has one
 * @param lag how many messages lie beyond them
 */
record GroupPosition(Map<Integer, Long> offsets, long lag) {

    GroupPosition plus(GroupPosition other) {
        Map<Integer, Long> all = new HashMap<>(offsets);
        all.putAll(other.offsets);
        return new GroupPosition(all, lag + other.lag);
    }

    /**
     * Counts the reads since an earlier position. A first commit and a step back each count as one, as their start is
     * unknown. An offset that is gone has expired or was deleted, which is no read.
     */
    long readsSince(@Nullable GroupPosition earlier) {
        long reads = 0;
        for (Map.Entry<Integer, Long> partition : offsets.entrySet()) {
            Long before = earlier == null ? null : earlier.offsets.get(partition.getKey());
            reads += before == null || partition.getValue() < before ? 1 : partition.getValue() - before;
        }
        return reads;
    }
}
