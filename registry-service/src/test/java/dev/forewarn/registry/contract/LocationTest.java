package dev.forewarn.registry.contract;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ContractEvent.MajorRetired;
import dev.forewarn.events.ContractEvent.VersionPublished;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.registry.RegistryFixture;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A major keeps its promises and its places, and "the same place" has one meaning. */
class LocationTest extends RegistryFixture {
    private static final String BIGINT = "{name: amount, physicalType: bigint}";
    private static final String UNTYPED = "{name: amount}";
    private static final String TEXT = "{name: amount, physicalType: text}";
    private static final String TABLE = "sales.orders";

    private final ApiUser billing = team("billing");

    LocationTest() {
        team("checkout");
    }

    @Test
    void p3_aTypeThatWasDroppedIsStillPromised() {
        register(owner, ORDERS, TABLE).expect(201);
        givenSubscriber("billing/invoices");
        publish("1.1.0", TABLE, UNTYPED);

        assertThat(send(owner, "checks", file(ORDERS, "1.2.0", TABLE, TEXT)).at("/refusal/code"))
                .isEqualTo("needs-new-major");
        proposeAt("1.2.0", TABLE, TEXT).thenRefused(409, "needs-new-major");
        assertThat(proposeAt("2.0.0", TABLE, TEXT).expect(201).each("/consumers", "consumer"))
                .containsExactly("invoices");
    }

    @Test
    void p3_norDoesAMajorInPlaceEndAPromiseInSilence() {
        register(owner, ORDERS, TABLE).expect(201);
        givenSubscriber("billing/invoices");
        assertThat(send(owner, "proposals?rollout=IN_PLACE", file(ORDERS, "2.0.0", "", UNTYPED))
                        .at("/state"))
                .isEqualTo("PUBLISHED");

        proposeAt("2.1.0", "", TEXT).thenRefused(409, "needs-new-major");
        proposeAt("2.1.0", TABLE + "_v2", UNTYPED).thenRefused(409, "needs-new-major");
        assertThat(thenPublished(MajorRetired.class).replacedBy()).isEqualTo(2);
    }

    @Test
    void n4_aMajorOccupiesEveryLocationThatAnyOfItsVersionsNamed() {
        register(owner, ORDERS, TABLE).expect(201);
        publish("1.1.0", "", BIGINT);

        proposeAt("1.2.0", TABLE + "_v2", BIGINT).thenRefused(409, "needs-new-major");
        assertThat(send(owner, "checks", file(ORDERS, "2.0.0", TABLE, TEXT)).at("/rollout"))
                .isEqualTo("IN_PLACE");
        publish("2.0.0", TABLE + "_v2", TEXT);
        proposeAt("3.0.0", "shop." + TABLE, TEXT).thenRefused(409, "location-taken");
        register(billing, "copy", TABLE).thenRefused(409, "location-taken");
        assertThat(published(VersionPublished.class))
                .map(VersionPublished::locations)
                .containsExactly(List.of("table:sales.orders"), List.of(), List.of("table:sales.orders_v2"));
    }

    @Test
    void n4_aLongerNameOfTheTableIsInPlaceAndAnAcknowledgementOpensNothing() {
        register(owner, ORDERS, TABLE).expect(201);
        givenSubscriber("billing/invoices");
        String longer = file(ORDERS, "2.0.0", "shop." + TABLE, TEXT);

        send(owner, "proposals?rollout=PARALLEL", longer).thenRefused(409, "location-taken");
        Response proposal = send(owner, "proposals", longer).expect(201);
        assertThat(proposal.at("/rollout")).isEqualTo("IN_PLACE");
        givenAnswer(billing, ACKNOWLEDGED);
        owner.post("/proposals/" + proposal.at("/id") + "/publish", "{}").thenRefused(409, "gate-closed");
    }

    @Test
    void p12_anotherTeamsLocationTakesAnAdmin() {
        register(owner, ORDERS, TABLE).expect(201);
        String other = "copy";

        assertThat(register(billing, other, "shop." + TABLE)
                        .thenRefused(409, "location-taken")
                        .at("/detail"))
                .contains(ORDERS, owner.team(), "admin");
        admin.get("/contracts/" + other).expect(404);
        admin.upload("POST", "/contracts?owner=" + billing, file(other, "1.0.0", "shop." + TABLE, BIGINT))
                .expect(201);
        givenReader(billing, "report");
        assertThat(owner.get("/contracts?location=table:orders").each("/items", "id"))
                .containsExactlyInAnyOrder(ORDERS, other);
        assertThat(proposeAt("2.0.0", "shop." + TABLE, TEXT).expect(201).at("/state"))
                .isEqualTo("OPEN");
    }

    @Test
    void p12_aLaterVersionCannotMoveInEither() {
        register(billing, "ledger", TABLE).expect(201);
        register(owner, ORDERS, "").expect(201);
        String next = file(ORDERS, "1.1.0", "shop." + TABLE, BIGINT);

        assertThat(send(owner, "checks", next).at("/refusal/code")).isEqualTo("location-taken");
        assertThat(send(admin, "checks", next).at("/verdict")).isEqualTo("PUBLISHABLE");
        send(owner, "proposals", next).thenRefused(409, "location-taken");
        String held = send(admin, "proposals?hold=true", next).expect(201).at("/id");
        owner.post("/proposals/" + held + "/publish", "{}").expect(200);
    }

    @Test
    void p12_aPlaceThatIsTakenWhileAProposalIsOpenRefusesItsPublication() {
        register(owner, ORDERS, TABLE).expect(201);
        String held = send(owner, "proposals?hold=true", file(ORDERS, "2.0.0", TABLE + "_v2", TEXT))
                .expect(201)
                .at("/id");
        register(billing, "ledger", TABLE + "_v2").expect(201);

        owner.post("/proposals/" + held + "/publish", "{}").thenRefused(409, "location-taken");
    }

    @Test
    void p12_anExternalTeamIsNotToldWhoseThePlaceIs() {
        register(owner, ORDERS, TABLE).expect(201);

        assertThat(register(externalTeam("partner"), "copy", TABLE)
                        .thenRefused(409, "location-taken")
                        .at("/detail"))
                .doesNotContain(owner.team());
    }

    @Test
    void p12_anOwnersSecondContractThereGetsAWarning() {
        String first = "first";
        assertThat(register(owner, first, TABLE).expect(201).each("/warnings", "message"))
                .isEmpty();
        assertThat(register(owner, "second", "shop." + TABLE).expect(201).at("/warnings/0/message"))
                .contains(first);

        register(owner, ORDERS, "").expect(201);
        assertThat(proposeAt("1.1.0", TABLE, BIGINT).expect(201).at("/warnings/0/message"))
                .contains(first);
    }

    @Test
    void p12_breakingTheSubscribersOfAnotherContractAtThePlaceTakesAReason() {
        String first = "first";
        register(owner, first, TABLE).expect(201);
        register(owner, ORDERS, "shop." + TABLE).expect(201);
        assertThat(send(owner, "checks", file(ORDERS, "2.0.0", TABLE, TEXT)).blockers())
                .isEmpty();
        billing.put("/contracts/%s/subscriptions/%s/invoices".formatted(first, billing), "{'majors': [1]}")
                .expect(200);
        assertThat(send(owner, "checks", file(ORDERS, "2.0.0", TABLE + "_v2", TEXT))
                        .blockers())
                .isEmpty();

        Response proposal = proposeAt("2.0.0", TABLE, TEXT).expect(201);
        proposal.thenBlockedBy("null SHARED_LOCATION");
        assertThat(proposal.at("/blockers"))
                .as("an external consumer sees this too")
                .doesNotContain(first);
        String publish = "/proposals/" + proposal.at("/id") + "/publish";
        owner.post(publish, "{}").thenRefused(409, "reason-required");
        owner.post(publish, "{'reason': 'Billing has agreed'}").expect(200);
    }

    @Test
    void p12_aProposalWhoseNewLocationWasTakenMeanwhileSaysSo() {
        givenOrders();
        String proposal = givenProposal(v1.renamed(), "hold=true");
        ApiUser other = team("other");
        other.upload("POST", "/contracts", Doc.of("other", other.team()).topic("orders.v2"))
                .expect(201);

        owner.get(proposal).thenBlockedBy("null REFUSED");
    }

    private Response register(ApiUser team, String contract, String at) {
        return team.upload("POST", "/contracts", file(contract, "1.0.0", at, BIGINT));
    }

    private Response proposeAt(String version, String at, String field) {
        return send(owner, "proposals", file(ORDERS, version, at, field));
    }

    private void publish(String version, String at, String field) {
        assertThat(proposeAt(version, at, field).expect(201).at("/state")).isEqualTo("PUBLISHED");
    }

    private Response send(ApiUser key, String route, String file) {
        return key.upload("POST", "/contracts/orders/" + route, file);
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
}
