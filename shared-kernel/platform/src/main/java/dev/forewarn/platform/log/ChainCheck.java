package dev.forewarn.platform.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * H3: each service's log is hash-chained, so recomputing its hashes detects an edit, a removal or a reordering.
 *
 * @param head the last commit that was found sound
 * @param fault what is wrong, and where; null for a sound log
 */
public record ChainCheck(LogHead head, @Nullable String fault) {
    private static final int PAGE = 256;

    /** @param checkpoint an earlier head that the log must pass through, to detect one cut off or rewritten */
    public static ChainCheck of(CommitLog log, @Nullable LogHead checkpoint) {
        try {
            return walk(log, checkpoint);
        } catch (DamagedCommitException damaged) {
            return new ChainCheck(LogHead.EMPTY, damaged.getMessage());
        }
    }

    private static ChainCheck walk(CommitLog log, @Nullable LogHead checkpoint) {
        long last = log.lastStored().map(Commit::number).orElse(0L);
        LogHead head = LogHead.EMPTY;
        while (head.commit() < last) {
            List<Commit> page = log.following(head.commit(), PAGE);
            if (page.isEmpty()) {
                return new ChainCheck(head, "Commit %d is missing".formatted(head.commit() + 1));
            }
            for (Commit commit : page) {
                if (!commit.follows(head)) {
                    return new ChainCheck(head, "Commit %d was edited or moved".formatted(commit.number()));
                }
                if (checkpoint != null
                        && checkpoint.commit() == commit.number()
                        && !checkpoint.hash().equals(commit.hash())) {
                    return new ChainCheck(
                            head, "The log was rewritten at or before commit %d".formatted(commit.number()));
                }
                head = commit.head();
            }
        }
        if (checkpoint != null && checkpoint.commit() > head.commit()) {
            return new ChainCheck(
                    head,
                    "The log ends at commit %d, and the checkpoint has %d"
                            .formatted(head.commit(), checkpoint.commit()));
        }
        return new ChainCheck(head, null);
    }
}
