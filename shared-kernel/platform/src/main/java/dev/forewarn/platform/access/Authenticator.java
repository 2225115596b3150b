package dev.forewarn.platform.access;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Identity;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the identity behind a key, a token or a session. Each call counts against the caller's rate limit. For a known
 * key or token of an internal team, it takes no lock and makes no query.
 */
public interface Authenticator {
    /** The header in which a user of several teams names the one to act for. */
    String TEAM_HEADER = "Forewarn-Team";

    /** The code of the refusal for a token that cannot be checked because its issuer is unreachable. */
    String ISSUER_UNAVAILABLE = "issuer-unavailable";

    /**
     * Returns the identity, or empty for a key that is unknown or revoked.
     *
     * @param team the team that a user acts for; null for the user's first
     * @throws dev.forewarn.lifecycle.Refusal if the key has expired, is over its limit or cannot be checked now, or its
     *     user is in no team
     */
    Optional<Identity> identify(String key, @Nullable TeamId team);

    default Optional<Identity> identify(String key) {
        return identify(key, null);
    }

    static Refusal unknownKey() {
        return Refusal.unauthenticated(
                "key-invalid", "This key is unknown or revoked. Ask your team or an admin for a new one.");
    }
}
