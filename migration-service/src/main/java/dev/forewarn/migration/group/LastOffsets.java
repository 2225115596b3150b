package dev.forewarn.migration.group;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The offsets that were last seen on one topic of one cluster. It is stored as JSON.
 *
 * @param revision counts the changes; 0 before the first poll
 * @param untold moves that were seen, and may not have been stored as reads yet
 */
record LastOffsets(long revision, Map<String, GroupPosition> groups, List<Move> untold) {
    static final LastOffsets BLANK = new LastOffsets(0, Map.of(), List.of());

    record Move(String group, long reads, Instant at) {}

    /**
     * Returns the state after a poll, or this object if nothing has changed.
     *
     * <p>Offsets found by the first poll were committed some time within the brokers' retention. They are dated at its
     * start, so the group counts as a reader, and is not taken to have come back after it said that it moved.
     */
    LastOffsets after(Map<String, GroupPosition> seen, Instant now, Duration retention) {
        if (revision > 0 && seen.equals(groups)) {
            return this;
        }
        Instant at = revision == 0 ? now.minus(retention) : now;
        List<Move> moves = new ArrayList<>(untold);
        seen.forEach((group, position) -> {
            long reads = position.readsSince(groups.get(group));
            if (reads > 0) {
                moves.add(new Move(group, reads, at));
            }
        });
        return new LastOffsets(revision + 1, seen, moves);
    }

    LastOffsets withoutReportedMoves() {
        return new LastOffsets(revision + 1, groups, List.of());
    }
}
