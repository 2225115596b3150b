package dev.forewarn.registry.key;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.registry.oidc.SignedInUser;

/** Who has shown a key or a token. What that allows is looked up anew, so it can stand for them in a session. */
sealed interface KeyHolder {
    /** @param hash of the key, so that its sessions end when the admin key is changed */
    record OfAdminKey(String hash) implements KeyHolder {}

    record OfTeamKey(TeamId team, String hash) implements KeyHolder {}

    record OfToken(SignedInUser member) implements KeyHolder {}
}
