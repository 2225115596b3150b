package dev.forewarn.registry.key;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.registry.oidc.SignedInUser;

/** Who presented a key or a token. A session stores this, and its rights are looked up again at each request. */
sealed interface KeyHolder {
    /** @param hash of the key, so that its sessions end when the admin key is changed */
    record OfAdminKey(String hash) implements KeyHolder {}

    record OfTeamKey(TeamId team, String hash) implements KeyHolder {}

    record OfToken(SignedInUser user) implements KeyHolder {}
}
