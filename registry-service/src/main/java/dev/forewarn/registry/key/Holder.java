package dev.forewarn.registry.key;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.registry.oidc.Member;

/** Who has shown a key or a token. What that allows is looked up anew, so it can stand for them in a session. */
sealed interface Holder {
    /** @param hash of the key, so that its sessions end when the admin key is changed */
    record OfAdminKey(String hash) implements Holder {}

    record OfTeamKey(TeamId team, String hash) implements Holder {}

    record OfToken(Member member) implements Holder {}
}
