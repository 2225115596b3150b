package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.TICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.access.RegistryAuthenticator;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.registry.team.Teams;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Expiry, rate limits and sessions, at the one port and as a service that runs apart finds them. */
class KeyLimitsTest {
    private final Key team = TestSite.team("billing");
    private final String keys = "/teams/" + team + "/keys";
    private final Authenticator apart = new RegistryAuthenticator(team.site());

    @Test
    void aKeyAndItsSessionsStopAtItsExpiryOnEveryService() {
        Instant end = TestSite.now().plusSeconds(60);
        Key key = team.issue(team.team(), "{'name': 'ci', 'expiresAt': '" + end + "'}");
        Key session = sessionOf(key);
        assertThat(team.get(keys).each("/items", "name", "expiresAt"))
                .containsExactlyInAnyOrder("test null", "ci " + end);
        assertThat(team.get("/audit?type=KeyIssued&team=" + team).each("/items", "data/expiresAt"))
                .contains(end.toString());

        TestSite.jump(Duration.ofSeconds(60).minus(TICK));
        key.get("/claims").expect(200);
        session.get("/whoami").expect(200);
        TestSite.jump(TICK);

        for (String path : List.of("/whoami", "/notices", "/claims")) {
            assertThat(key.get(path).refused(401, "key-expired").at("/detail")).contains(key.id());
            session.get(path).refused(401, "key-expired");
        }
        assertThatThrownBy(() -> apart.identify(key.secret())).hasMessageContaining("expired on");
    }

    @Test
    void aKeyCannotIssueOneThatOutlivesOrOutrunsIt() {
        Instant end = TestSite.now().plus(Duration.ofDays(30));
        Key key = team.issue(team.team(), "{'name': 'ci', 'expiresAt': '" + end + "', 'requestsPerMinute': 500}");

        key.post(keys, "{'name': 'x', 'expiresAt': '%s'}", end.plus(TICK)).refused(403, "forbidden");
        key.post(keys, "{'name': 'x', 'requestsPerMinute': 501}").refused(403, "forbidden");
        team.post(keys, "{'name': 'x', 'requestsPerMinute': 1000001}").refused(403, "forbidden");
        team.post(keys, "{'name': 'x', 'expiresAt': '%s'}", TestSite.now()).refused(422, "bad-expiry");
        team.post(keys, "{'name': 'x', 'requestsPerMinute': 0}").refused(422, "invalid-input");
        ADMIN.post(keys, "{'name': 'fleet', 'requestsPerMinute': 5000000}").expect(201);

        Reply child = key.issue(team.team(), "{'name': 'child'}").get("/whoami");
        assertThat(child.instant("/expiresAt")).isEqualTo(end);
        assertThat(child.at("/requestsPerMinute")).isEqualTo("500");
    }

    @Test
    void aKeyOverItsLimitGets429AndNoOtherKeyDoes() {
        Key slow = team.issue(team.team(), "{'name': 'slow', 'requestsPerMinute': 2}");
        Key session = sessionOf(slow);
        slow.get("/claims").expect(200);

        for (Key caller : List.of(slow, session)) {
            Reply refused = caller.get("/notices").refused(429, "rate-limited");
            assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(1, 30);
            assertThat(refused.at("/limit")).isEqualTo("2");
        }
        assertThatThrownBy(() -> apart.identify(slow.secret())).isInstanceOfSatisfying(Refusal.class, refusal -> {
            assertThat(refusal.kind()).isEqualTo(Refusal.Kind.RATE_LIMITED);
            assertThat(refusal.retryAfter().orElseThrow()).isBetween(2L, 30L);
        });
        team.get("/whoami").expect(200);
    }

    @Test
    void aSessionActsAsItsKeyUntilItEndsAndCannotProlongItself() {
        Key session = sessionOf(team);
        Key old = sessionOf(team);
        assertThat(session.get("/whoami").at("/actor")).isEqualTo(team.id());
        assertThat(sessionOf(ADMIN).get("/whoami").at("/admin")).isEqualTo("true");
        session.post("/whoami/session").refused(403, "forbidden");

        session.delete("/whoami/session").expect(204);
        session.get("/notices").refused(401, "session-ended");

        old.get("/whoami").expect(200);
        TestSite.bean(ServiceName.REGISTRY, MongoDatabase.class)
                .getCollection("sessions")
                .updateOne(
                        Filters.eq(Sha256.of(old.secret())),
                        Updates.inc("endsAt", -Duration.ofHours(12).toMillis()));
        old.get("/whoami").refused(401, "session-ended");
        team.get("/whoami").expect(200);
    }

    @Test
    void aKeyThatWasRememberedStopsWhenAnotherReplicaRevokesIt() {
        team.get("/whoami").expect(200);

        // Straight into the log, which is all that a replica sees of another's decision.
        TestSite.bean(ServiceName.REGISTRY, Decisions.class)
                .decide(
                        Actor.SYSTEM,
                        () -> TestSite.bean(ServiceName.REGISTRY, Teams.class)
                                .load(new TeamId(team.team()))
                                .revokeKey(team.id()));

        await().atMost(Duration.ofSeconds(30)).until(() -> team.get("/whoami").status() == 401);
    }

    private static Key sessionOf(Key key) {
        return new Key(
                key.site(),
                key.team(),
                key.id(),
                key.post("/whoami/session").expect(201).at("/key"));
    }
}
