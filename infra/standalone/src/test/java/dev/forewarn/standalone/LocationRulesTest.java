package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.team;
import static dev.forewarn.standalone.TestSite.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rules P3, P12 and N4: a major keeps its promises and its places, and "the same place" has one meaning. */
class LocationRulesTest {
    private static final String BIGINT = "{name: amount, physicalType: bigint}";
    private static final String UNTYPED = "{name: amount}";
    private static final String TEXT = "{name: amount, physicalType: text}";

    private final Key owner = team("checkout");
    private final Key billing = team("billing");
    private final String id = unique("orders");
    private final String table = "sales." + id;

    @Test
    void p3ATypeThatWasDroppedIsStillPromised() {
        register(owner, id, table).expect(201);
        subscribe();
        publish("1.1.0", table, UNTYPED);

        assertThat(send(owner, "checks", file(id, "1.2.0", table, TEXT)).at("/refusal/code"))
                .isEqualTo("needs-new-major");
        propose("1.2.0", table, TEXT).refused(409, "needs-new-major");
        assertThat(propose("2.0.0", table, TEXT).expect(201).each("/consumers", "consumer"))
                .containsExactly("invoices");
    }

    @Test
    void p3NorDoesAMajorInPlaceEndAPromiseInSilence() {
        register(owner, id, table).expect(201);
        subscribe();
        assertThat(send(owner, "proposals?rollout=IN_PLACE", file(id, "2.0.0", "", UNTYPED))
                        .at("/state"))
                .isEqualTo("PUBLISHED");

        propose("2.1.0", "", TEXT).refused(409, "needs-new-major");
        propose("2.1.0", table + "_v2", UNTYPED).refused(409, "needs-new-major");
        read(table);
        assertThat(readers(id, 2)).contains("report");
    }

    @Test
    void n4AMajorOccupiesEveryLocationThatAnyOfItsVersionsNamed() {
        register(owner, id, table).expect(201);
        publish("1.1.0", "", BIGINT);

        propose("1.2.0", table + "_v2", BIGINT).refused(409, "needs-new-major");
        assertThat(send(owner, "checks", file(id, "2.0.0", table, TEXT)).at("/rollout"))
                .isEqualTo("IN_PLACE");
        publish("2.0.0", table + "_v2", TEXT);
        propose("3.0.0", "shop." + table, TEXT).refused(409, "location-taken");
        register(billing, unique("copy"), table).refused(409, "location-taken");
        read(table);
        assertThat(readers(id, 1)).containsExactly("report");
    }

    @Test
    void n4ALongerNameOfTheTableIsInPlaceAndAnAcknowledgementOpensNothing() {
        register(owner, id, table).expect(201);
        subscribe();
        String longer = file(id, "2.0.0", "shop." + table, TEXT);

        send(owner, "proposals?rollout=PARALLEL", longer).refused(409, "location-taken");
        Reply proposal = send(owner, "proposals", longer).expect(201);
        assertThat(proposal.at("/rollout")).isEqualTo("IN_PLACE");
        billing.post("/notices/" + proposal.at("/consumers/0/notice") + "/answers", "{'answer': 'ACKNOWLEDGED'}")
                .expect(200);
        owner.post("/proposals/" + proposal.at("/id") + "/publish", "{}").refused(409, "gate-closed");
    }

    @Test
    void p12AnotherTeamsLocationTakesAnAdminAndAReadCountsForBoth() {
        register(owner, id, table).expect(201);
        String other = unique("copy");

        assertThat(register(billing, other, "shop." + table)
                        .refused(409, "location-taken")
                        .at("/detail"))
                .contains(id, owner.team(), "admin");
        ADMIN.get("/contracts/" + other).expect(404);
        ADMIN.upload("POST", "/contracts?owner=" + billing, file(other, "1.0.0", "shop." + table, BIGINT))
                .expect(201);
        read("shop." + table);

        assertThat(readers(id, 1)).containsExactly("report");
        assertThat(readers(other, 1)).containsExactly("report");
        assertThat(owner.get("/contracts?location=table:" + id).each("/items", "id"))
                .containsExactlyInAnyOrder(id, other);
        assertThat(propose("2.0.0", "shop." + table, TEXT).expect(201).at("/state"))
                .isEqualTo("OPEN");
    }

    @Test
    void p12ALaterVersionCannotMoveInEither() {
        register(billing, unique("ledger"), table).expect(201);
        register(owner, id, "").expect(201);
        String next = file(id, "1.1.0", "shop." + table, BIGINT);

        assertThat(send(owner, "checks", next).at("/refusal/code")).isEqualTo("location-taken");
        assertThat(send(ADMIN, "checks", next).at("/verdict")).isEqualTo("PUBLISHABLE");
        send(owner, "proposals", next).refused(409, "location-taken");
        String held = send(ADMIN, "proposals?hold=true", next).expect(201).at("/id");
        owner.post("/proposals/" + held + "/publish", "{}").expect(200);
    }

    @Test
    void p12APlaceThatIsTakenWhileAProposalIsOpenRefusesItsPublication() {
        register(owner, id, table).expect(201);
        String held = send(owner, "proposals?hold=true", file(id, "2.0.0", table + "_v2", TEXT))
                .expect(201)
                .at("/id");
        register(billing, unique("ledger"), table + "_v2").expect(201);

        owner.post("/proposals/" + held + "/publish", "{}").refused(409, "location-taken");
    }

    @Test
    void p12OfTeamsThatNameAPlaceAtOneMomentOneGetsIt() {
        List<Key> teams = Stream.generate(() -> team("racer")).limit(6).toList();
        ExecutorService threads = Executors.newCachedThreadPool();
        List<CompletableFuture<Integer>> statuses = teams.stream()
                .map(team -> CompletableFuture.supplyAsync(
                        () -> register(team, unique("raced"), table).status(), threads))
                .toList();
        threads.shutdown();

        assertThat(statuses.stream().map(CompletableFuture::join))
                .containsExactlyInAnyOrder(201, 409, 409, 409, 409, 409);
    }

    @Test
    void p12AnExternalTeamIsNotToldWhoseThePlaceIs() {
        register(owner, id, table).expect(201);

        assertThat(register(TestSite.externalTeam("partner"), unique("copy"), table)
                        .refused(409, "location-taken")
                        .at("/detail"))
                .doesNotContain(owner.team());
    }

    @Test
    void p12AnOwnersSecondContractThereGetsAWarning() {
        String first = unique("first");
        assertThat(register(owner, first, table).expect(201).each("/warnings", "message"))
                .isEmpty();
        assertThat(register(owner, unique("second"), "shop." + table)
                        .expect(201)
                        .at("/warnings/0/message"))
                .contains(first);

        register(owner, id, "").expect(201);
        assertThat(propose("1.1.0", table, BIGINT).expect(201).at("/warnings/0/message"))
                .contains(first);
    }

    @Test
    void p12ASecondContractGetsTheReadersThatThePlaceHasAlready() {
        String first = unique("first");
        register(owner, first, table).expect(201);
        read(table);
        register(owner, id, "shop." + table).expect(201);

        Reply proposal = propose("2.0.0", table, TEXT).expect(201);
        assertThat(proposal.at("/state")).isEqualTo("OPEN");
        assertThat(proposal.each("/consumers", "consumer")).containsExactly("report");
        assertThat(readers(first, 1)).containsExactly("report");
    }

    @Test
    void p12BreakingTheSubscribersOfAnotherContractAtThePlaceTakesAReason() {
        String first = unique("first");
        register(owner, first, table).expect(201);
        register(owner, id, "shop." + table).expect(201);
        assertThat(send(owner, "checks", file(id, "2.0.0", table, TEXT)).blockers())
                .isEmpty();
        billing.put("/contracts/%s/subscriptions/%s/invoices".formatted(first, billing), "{'majors': [1]}")
                .expect(200);
        assertThat(send(owner, "checks", file(id, "2.0.0", table + "_v2", TEXT)).blockers())
                .isEmpty();

        Reply proposal = propose("2.0.0", table, TEXT).expect(201);
        assertThat(proposal.blockers()).containsExactly("null SHARED_LOCATION");
        assertThat(proposal.at("/blockers/0/message")).contains(first);
        String publish = "/proposals/" + proposal.at("/id") + "/publish";
        owner.post(publish, "{}").refused(409, "reason-required");
        owner.post(publish, "{'reason': 'Billing has agreed'}").expect(200);
    }

    @Test
    void p12AReadThatFollowsARegistrationAtOnceCountsForIt() {
        String first = unique("first");
        register(owner, first, table).expect(201);
        TestSite.advance(TestSite.TICK);
        register(owner, id, table).expect(201);
        read(table);

        assertThat(send(owner, "checks", file(id, "2.0.0", table, TEXT)).each("/affected", "consumer"))
                .containsExactly("report");
    }

    @Test
    void p12UndoingARetirementWhereAnotherTeamIsNowServedTakesAnAdmin() {
        register(owner, id, table).expect(201);
        String deprecation = "/deprecations/"
                + owner.post("/deprecations", "{'contract': '%s', 'major': 1}", id)
                        .expect(201)
                        .at("/id");
        ADMIN.post(deprecation + "/retire", "{'override': true, 'reason': 'Unused'}")
                .expect(200);
        register(billing, unique("ledger"), table).expect(201);

        owner.post(deprecation + "/reinstate", "{'reason': 'Used after all'}").refused(409, "location-taken");
        ADMIN.post(deprecation + "/reinstate", "{'reason': 'Both belong there'}")
                .expect(200);
    }

    private Reply register(Key team, String contract, String at) {
        return team.upload("POST", "/contracts", file(contract, "1.0.0", at, BIGINT));
    }

    private Reply propose(String version, String at, String field) {
        return send(owner, "proposals", file(id, version, at, field));
    }

    private void publish(String version, String at, String field) {
        assertThat(propose(version, at, field).expect(201).at("/state")).isEqualTo("PUBLISHED");
    }

    private Reply send(Key key, String route, String file) {
        return key.upload("POST", "/contracts/" + id + "/" + route, file);
    }

    private void subscribe() {
        billing.put("/contracts/%s/subscriptions/%s/invoices".formatted(id, billing), "{'majors': [1]}")
                .expect(200);
    }

    private void read(String at) {
        billing.post("/reads", "{'reads': [{'location': 'table:%s', 'consumer': 'report'}]}", at)
                .expect(202);
    }

    private static List<String> readers(String contract, int major) {
        return ADMIN.get("/readers?contract=%s&major=%d".formatted(contract, major))
                .each("/items", "consumer");
    }

    private static String file(String contract, String version, String at, String field) {
        return """
                apiVersion: v3.1.0
                kind: DataContract
                id: %s
                version: %s
                status: active
                schema: [{name: orders, %sproperties: [%s]}]
                """.formatted(contract, version, at.isEmpty() ? "" : "physicalName: " + at + ", ", field);
    }

    @Test
    void p12AProposalWhoseNewLocationWasTakenMeanwhileSaysSo() {
        Orders moving = new Orders();
        String proposal = moving.open(moving.renamed(), "hold=true");
        Key other = TestSite.team("other");
        other.upload(
                        "POST",
                        "/contracts",
                        Doc.of(TestSite.unique("other"), other.team()).topic(moving.id + ".v2"))
                .expect(201);

        assertThat(moving.owner.get(proposal).blockers()).containsExactly("null REFUSED");
    }
}
