package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.ISSUER;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.access.RegistryAuthenticator;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The identity provider's tokens at the API. */
class TokensTest {
    private final Key team = TestSite.team("billing");
    private final String group = "Engineers of " + team;

    @Test
    void aMemberOfAMappedGroupActsForTheTeamAndTheAuditTrailNamesThem() {
        Orders orders = new Orders();
        Key user = as(ISSUER.claims("member@example.com", "everyone", group).audience("forewarn-api"));
        assertThat(user.get("/notices").refused(403, "not-in-team").at("/detail"))
                .contains("member@example.com", group);

        map(team, "['" + group + "']");
        user.put(orders.subscription(team, "invoices"), "{'majors': [1]}").expect(200);
        orders.open(orders.renamed(), "");
        user.post(orders.notice(team) + "/answers", "{'answer': 'READY'}").expect(200);
        user.put(orders.subscription(orders.owner, "theirs"), "{'majors': [1]}").refused(403, "forbidden");
        user.put("/teams/" + team + "/groups", "{'groups': ['more']}").refused(403, "forbidden");

        assertThat(orders.audit("actor=user:member@example.com").each("/items", "type", "team"))
                .containsExactly("SubscriptionChanged " + team, "NoticeAnswered " + team);

        map(team, "[]");
        user.get("/notices").refused(403, "not-in-team");
        assertThat(ADMIN.get("/audit?type=GroupsMapped&team=" + team).each("/items", "summary"))
                .hasSize(2);
    }

    @Test
    void aRequestForAnotherTeamIsNoRepeat() {
        Key other = TestSite.team("other");
        Key user = as(ISSUER.claims("both@example.com", "team:" + team, "team:" + other));
        byte[] claim = "{\"pattern\": \"%s\"}".formatted(TestSite.unique("job")).getBytes(StandardCharsets.UTF_8);

        user.send("POST", "/claims", claim, "Idempotency-Key", "k", "Forewarn-Team", team.team())
                .expect(201);
        user.send("POST", "/claims", claim, "Idempotency-Key", "k", "Forewarn-Team", other.team())
                .refused(422, "idempotency-key-reused");
    }

    @Test
    void aUserOfSeveralTeamsActsAsOneAtATime() {
        Key partner = TestSite.externalTeam("a-partner");
        Key user = as(
                ISSUER.claims("several@example.com", "team:" + team, "team:" + partner, "team:No Such", "team:absent"));
        Key admin = as(ISSUER.claims("operator@example.com", LocalIssuer.ADMINS, "team:" + team));

        assertThat(user.get("/whoami").at("/team")).isEqualTo(team.team());
        assertThat(whoami(user, partner).at("/contracts")).isEqualTo("[]");
        whoami(user, TestSite.team("other")).refused(403, "not-in-team");
        assertThat(user.put("/teams/" + partner, "{'name': 'x'}").expect(403).at("/detail"))
                .contains("Forewarn-Team");

        assertThat(admin.get("/whoami").at("/admin")).isEqualTo("true");
        assertThat(whoami(admin, team).at("/admin")).isEqualTo("false");
        assertThat(whoami(team, partner).at("/team")).isEqualTo(team.team());

        Authenticator apart = new RegistryAuthenticator(team.site());
        assertThat(apart.identify(admin.secret()).orElseThrow().admin()).isTrue();
        assertThat(apart.identify(admin.secret(), new TeamId(team.team()))
                        .orElseThrow()
                        .admin())
                .isFalse();
    }

    @Test
    void aTokenCountsOnlyFromTheIssuerForThisSiteAndInItsTime() {
        Date past = Date.from(Instant.now().minusSeconds(61));
        as(member()).get("/whoami").expect(200);

        as(member().expirationTime(past)).get("/notices").refused(401, "token-expired");
        Map.of(
                        "another issuer", member().issuer(ISSUER.url() + "/other"),
                        "another application", member().audience("payroll"),
                        "has no exp", member().expirationTime(null),
                        "not valid yet",
                                member().notBeforeTime(Date.from(Instant.now().plusSeconds(200))),
                        "serve as a name", member().claim("email", "two\nlines"))
                .forEach((why, claims) -> assertThat(as(claims)
                                .get("/whoami")
                                .refused(401, "token-invalid")
                                .at("/detail"))
                        .contains(why));

        String[] signed = ISSUER.sign(member()).split("\\.");
        String[] wider = ISSUER.sign(ISSUER.claims("member@example.com", LocalIssuer.ADMINS))
                .split("\\.");
        try (LocalIssuer other = new LocalIssuer()) {
            other.rotate();
            for (String token : List.of(
                    signed[0] + "." + wider[1] + "." + signed[2],
                    new PlainJWT(member().build()).serialize(),
                    other.sign(member()),
                    "eyJ.x.y")) {
                new Key(team.site(), "", "", token).get("/whoami").refused(401, "token-invalid");
            }
        }
    }

    @Test
    void aMachineOrAnAddressThatIsNotVerifiedIsNamedByItsSubject() {
        assertThat(as(member().claim("email", null)).get("/whoami").at("/actor"))
                .isEqualTo("user:id-of-member");
        assertThat(as(member().claim("email_verified", false)).get("/whoami").at("/actor"))
                .isEqualTo("user:id-of-member");
    }

    @Test
    void anAdminEndsTheSessionsOfAUserWhoLeft() {
        Key user = as(ISSUER.claims("leaver@example.com", "team:" + team));
        Key session = new Key(
                team.site(), "", "", user.post("/whoami/session").expect(201).at("/key"));
        assertThat(session.get("/whoami").at("/actor")).isEqualTo("user:leaver@example.com");

        as(member()).delete("/whoami/sessions?user=leaver@example.com").refused(403, "forbidden");
        assertThat(ADMIN.delete("/whoami/sessions?user=user:leaver@example.com").at("/ended"))
                .isEqualTo("1");

        session.get("/whoami").refused(401, "session-ended");
    }

    private JWTClaimsSet.Builder member() {
        return ISSUER.claims("member@example.com", "team:" + team);
    }

    private static void map(Key team, String groups) {
        ADMIN.put("/teams/" + team + "/groups", "{'groups': " + groups + "}").expect(200);
    }

    private static Reply whoami(Key caller, Key actingFor) {
        return caller.send("GET", "/whoami", new byte[0], "Forewarn-Team", actingFor.team());
    }

    private static Key as(JWTClaimsSet.Builder claims) {
        return new Key(ADMIN.site(), "", "", ISSUER.sign(claims));
    }
}
