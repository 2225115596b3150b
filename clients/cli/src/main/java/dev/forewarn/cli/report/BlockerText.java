package dev.forewarn.cli.report;

import dev.forewarn.client.Blocker;
import java.util.List;
import java.util.Set;

/** What can be told of a shut gate. */
public final class BlockerText {
    private static final Set<String> YIELDING =
            Set.of("OBJECTED", "LATECOMER", "STILL_REMAINS", "SOURCE_STALE", "UNREACHED", "SHARED_LOCATION");

    private BlockerText() {}

    /** Whether the owner's written reason would open it. */
    public static boolean yieldToReason(List<Blocker> blockers) {
        return blockers.stream().allMatch(blocker -> YIELDING.contains(blocker.reason()));
    }

    /** Whether all that stands in the way is news that the server has yet to handle. */
    public static boolean onlyLag(List<Blocker> blockers) {
        return !blockers.isEmpty()
                && blockers.stream().allMatch(blocker -> blocker.reason().equals("SERVICE_LAGGING"));
    }
}
