package dev.forewarn.registry.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.forewarn.events.TeamEvent.KeyRevoked;
import dev.forewarn.events.TeamEvent.TeamRegistered;
import dev.forewarn.events.TeamEvent.TeamUpdated;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.registry.RegistryFixture;
import org.junit.jupiter.api.Test;

/** Teams, their keys, and what only they may change. */
class TeamTest extends RegistryFixture {

    @Test
    void aTeamIsRegisteredOnceAndOnlyByAnAdmin() {
        String billing = "{'id': 'billing', 'contact': 'billing@example.com'}";
        owner.post("/teams", billing).thenRefused(403, "forbidden");

        admin.post("/teams", billing).expect(201);
        admin.post("/teams", billing.replace("billing@", "other@")).expect(409);

        assertThat(thenPublished(TeamRegistered.class))
                .isEqualTo(new TeamRegistered(new TeamId("billing"), "billing", "billing@example.com", false));
    }

    @Test
    void aTeamChangesItsContactAndOnlyAnAdminMakesItExternal() {
        ApiUser billing = team("billing");

        team("rival").put("/teams/billing", "{'contact': 'rival@example.com'}").thenRefused(403, "forbidden");
        billing.put("/teams/billing", "{'external': true}").thenRefused(403, "forbidden");
        billing.put("/teams/billing", "{'contact': 'new@example.com'}").expect(200);
        admin.put("/teams/billing", "{'external': true}").expect(200);

        assertThat(published(TeamUpdated.class))
                .extracting(TeamUpdated::contact, TeamUpdated::external)
                .containsExactly(tuple("new@example.com", false), tuple("new@example.com", true));
    }

    @Test
    void h1_aKeyIsInHistoryWithoutItsSecretOrItsHash() {
        Response issued =
                team("billing").post("/teams/billing/keys", "{'name': 'ci'}").expect(201);

        assertThat(history("KeyIssued").toString())
                .contains(issued.at("/id"))
                .doesNotContain(issued.at("/key"))
                .doesNotContain(Sha256.of(issued.at("/key")));
    }

    @Test
    void aRevokedKeyIsNoLongerListed() {
        ApiUser billing = team("billing");
        String key = billing.post("/teams/billing/keys", "{'name': 'ci'}").at("/id");
        assertThat(billing.get("/teams/billing/keys").each("/items", "id")).containsExactly(key);

        billing.delete("/teams/billing/keys/" + key).expect(204);

        assertThat(thenPublished(KeyRevoked.class).keyId()).isEqualTo(key);
        assertThat(billing.get("/teams/billing/keys").each("/items", "id")).isEmpty();
    }
}
