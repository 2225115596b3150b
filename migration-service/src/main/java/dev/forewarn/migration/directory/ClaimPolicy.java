package dev.forewarn.migration.directory;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * R12: a claim takes no notice away. Where several teams' claims match a reader, each team's strongest counts, until an admin
 * claims the exact name for one of them.
 */
public final class ClaimPolicy {
    /** A shorter pattern would take readers that are almost surely another team's. */
    private static final int LEAST_FIXED_CHARACTERS = 3;

    /** Matching backtracks at each wildcard. */
    private static final int MOST_WILDCARDS = 3;

    /** Among one team's claims, a name beats a pattern, and a longer pattern a shorter one. */
    private static final Comparator<Claim> STRENGTH = Comparator.comparing(
                    (Claim claim) -> !claim.pattern().contains("*"))
            .thenComparing(claim -> Claim.fixedCharacters(claim.pattern()));

    private ClaimPolicy() {}

    static List<Claim> inForce(List<Claim> claims, String reader) {
        Map<TeamId, Claim> byTeam = new LinkedHashMap<>();
        for (Claim claim : claims) {
            if (claim.team() != null && claim.matches(reader)) {
                if (claim.settles()) {
                    return List.of(claim);
                }
                byTeam.merge(claim.team(), claim, BinaryOperator.maxBy(STRENGTH));
            }
        }
        return List.copyOf(byTeam.values());
    }

    public static void requireNarrowPattern(String pattern, boolean byAdmin) {
        int fixed = Claim.fixedCharacters(pattern);
        if (pattern.contains("*") && !byAdmin && fixed < LEAST_FIXED_CHARACTERS) {
            throw Refusal.invalid(
                    "pattern-too-wide",
                    "A pattern needs at least %d characters beside '*'.".formatted(LEAST_FIXED_CHARACTERS));
        }
        if (pattern.length() - fixed > MOST_WILDCARDS) {
            throw Refusal.invalid("pattern-too-wide", "A pattern can have %d '*' at most.".formatted(MOST_WILDCARDS));
        }
    }
}
