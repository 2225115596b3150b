package dev.forewarn.cli.report;

import dev.forewarn.client.Blocker;
import java.util.List;
import java.util.Set;

/** Classifies a closed gate's blockers, so that a command can give fitting advice. */
public final class BlockerText {
    private static final Set<String> PASSABLE_WITH_REASON =
            Set.of("OBJECTED", "LATECOMER", "STILL_REMAINS", "SOURCE_STALE", "UNREACHED", "SHARED_LOCATION");

    private BlockerText() {}

    /** Whether the owner's written reason would open the gate. */
    public static boolean passableWithReason(List<Blocker> blockers) {
        return blockers.stream().allMatch(blocker -> PASSABLE_WITH_REASON.contains(blocker.reason()));
    }

    /** Whether the gate is closed only because the services have yet to handle each other's events. */
    public static boolean onlyLag(List<Blocker> blockers) {
        return !blockers.isEmpty()
                && blockers.stream().allMatch(blocker -> blocker.reason().equals("SERVICE_LAGGING"));
    }
}
