package dev.forewarn.platform.access;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Identity;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what a key, a token or a session stands for. Each call counts as one request against the caller's rate
 * limit. For an internal team's key or token that was seen before, it takes no lock and asks no database.
 */
public interface Authenticator {
    /** The header in which a user of several teams names the one to act for. */
    String TEAM_HEADER = "Forewarn-Team";

    /** The code of the refusal where a token cannot be checked, as its issuer is away. */
    String ISSUER_UNAVAILABLE = "issuer-unavailable";

    /**
     * Nothing for a key that is unknown or revoked.
     *
     * @param team the one that a user acts for; none for the user's first
     * @throws dev.forewarn.lifecycle.Refusal where there is more to say: it has expired, its user is in no team,
     *     it is over its limit, or it cannot be checked now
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
