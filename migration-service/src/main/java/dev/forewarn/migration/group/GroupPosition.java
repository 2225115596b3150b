package dev.forewarn.migration.group;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where one group stands on one topic.
 *
 * @param offsets the committed one of each partition that has any
 * @param lag how many messages lie beyond them
 */
record GroupPosition(Map<Integer, Long> offsets, long lag) {

    /** Joins the positions on different partitions. */
    GroupPosition plus(GroupPosition other) {
        Map<Integer, Long> all = new HashMap<>(offsets);
        all.putAll(other.offsets);
        return new GroupPosition(all, lag + other.lag);
    }

    /**
     * How many reads it took to get here. A first commit and a step back each count as one, as their start is unknown.
     * An offset that is gone has expired or was deleted, which is no read.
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
