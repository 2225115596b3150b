package dev.forewarn.registry.key;

import dev.forewarn.events.id.Sha256;
import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.access.Identity;
import dev.forewarn.registry.contract.Catalogue;
import dev.forewarn.registry.team.KeyGrant;
import dev.forewarn.registry.team.TeamFact.KeyIssued;
import dev.forewarn.registry.team.Teams;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Checks a key against its team as the team is now, so a revoked key stops at once. */
@Component
class KeyAuthenticator implements Authenticator {
    private static final Identity ADMIN = new Identity("admin", null, true, null, false, true, true, null);

    private final String adminHash;
    private final Teams teams;
    private final Catalogue catalogue;

    KeyAuthenticator(AdminKey adminKey, Teams teams, Catalogue catalogue) {
        this.adminHash = Sha256.of(adminKey.resolve());
        this.teams = teams;
        this.catalogue = catalogue;
    }

    private record Holder(KeyIssued key, boolean external) {}

    @Override
    public Optional<Identity> identify(String key) {
        // Hashes are compared, so the time that it takes tells nothing about a key.
        String hash = Sha256.of(key);
        if (hash.equals(adminHash)) {
            return Optional.of(ADMIN);
        }
        return Secrets.teamOf(key)
                .flatMap(id -> teams.ask(
                        id,
                        team -> team.key(hash)
                                .map(issued -> new Holder(issued, team.profile().external()))
                                .orElse(null)))
                .map(this::identityOf);
    }

    private Identity identityOf(Holder holder) {
        KeyIssued key = holder.key();
        KeyGrant grant = key.grant();
        return new Identity(
                key.keyId(),
                key.team(),
                false,
                grant.consumer(),
                grant.readOnly(),
                grant.production(),
                grant.reporter(),
                holder.external() ? catalogue.openTo(key.team()) : null);
    }
}
