package dev.forewarn.registry.key;

import dev.forewarn.events.id.TeamId;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Generates keys and session secrets. A team's key contains the team's id, so checking it needs no view. */
final class SecretGenerator {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern TEAM_KEY = Pattern.compile("fw_([a-z0-9][a-z0-9._-]{0,63})_[0-9a-f]{48}");

    private static final String SESSION = "fwsession_";

    private SecretGenerator() {}

    static String keyFor(TeamId team) {
        return "fw_" + team + "_" + hex(24);
    }

    static String adminKey() {
        return "fwadmin_" + hex(24);
    }

    static String session() {
        return SESSION + hex(24);
    }

    static boolean isSession(String bearer) {
        return bearer.startsWith(SESSION);
    }

    static String keyId() {
        return "k-" + hex(6);
    }

    static Optional<TeamId> teamOf(String key) {
        Matcher parts = TEAM_KEY.matcher(key);
        return parts.matches() ? Optional.of(new TeamId(parts.group(1))) : Optional.empty();
    }

    private static String hex(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
