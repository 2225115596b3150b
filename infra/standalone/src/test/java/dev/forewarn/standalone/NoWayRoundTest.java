package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.advanceDays;
import static dev.forewarn.standalone.TestSite.advanceTo;
import static dev.forewarn.standalone.TestSite.now;
import static dev.forewarn.standalone.TestSite.team;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Steps that are each allowed, and together must still break nobody without notice. */
class NoWayRoundTest {
    private static final String REASON = "{'reason': 'It came late'}";

    private final Orders orders = new Orders();
    private final Key owner = orders.owner;

    @Test
    void anAnswerDoesNotCoverABrokenFieldThatItsConsumerTakesUpLater() {
        Key ready = orders.subscriber("ready", "total");
        Key silent = orders.subscriber("silent", "total");
        Instant deadline = now().plus(Duration.ofDays(14));
        String publish = orders.open(
                        orders.v1.version("2.0.0").inPlace().without("total").without("country"), "") + "/publish";
        orders.answer(ready, "READY");
        advanceDays(1);

        orders.read(ready, "ready", 1, "country");
        orders.subscribe(silent, "silent", "[1]", "total", "country").expect(200);
        assertThat(ready.get(orders.notice(ready)).each("/findings", "path")).contains("orders.country");
        orders.showNotices(silent);
        advanceTo(deadline.minus(TICK));
        assertThat(owner.post(publish, REASON).expect(409).blockers())
                .containsExactly("ready LATECOMER", "silent NOTICE_RUNNING");
        advance(TICK);
        owner.post(publish).refused(409, "reason-required");
        owner.post(publish, REASON).expect(200);
    }

    @Test
    void amendingAwayAndBackBringsNoDeadlineForward() {
        orders.subscriber("invoices", "customer_id");
        String proposal = orders.open(orders.renamed(), "");
        String extended = owner.post(proposal + "/extend", "{'by': 'P100D'}").at("/consumers/0/deadline");

        assertThat(owner.upload("PUT", proposal, orders.v1.version("2.0.0").without("total"))
                        .each("/consumers", "left"))
                .containsExactly("true");
        assertThat(owner.upload("PUT", proposal, orders.renamed()).each("/consumers", "left", "deadline"))
                .containsExactly("false " + extended);
    }

    @Test
    void aPublicationInPlaceKeepsTheSunsetOfAField() {
        Key shipping = orders.subscriber("labels", "country");
        Instant sunset = now().plus(Duration.ofDays(60));
        orders.deprecate(", 'field': 'country', 'sunset': '%s'".formatted(sunset));
        String publish = orders.open(orders.v1.version("2.0.0").inPlace().without("country"), "") + "/publish";

        orders.showNotices(shipping);
        advanceTo(sunset.minus(TICK));
        assertThat(owner.post(publish, REASON).expect(409).blockers()).containsExactly("labels SUNSET_AHEAD");
        advance(TICK);
        owner.post(publish).refused(409, "reason-required");
        owner.post(publish, REASON).expect(200);
    }

    @Test
    void aRetiredFieldTakesNoSubscriptionUntilItsFlagIsLiftedAndThenNeedsNoticeAgain() {
        Key shipping = team("shipping");
        orders.publishAtOnce(
                orders.v1.version("1.1.0").with("country", orders.v1.fields().get("country") + ", deprecated: true"));
        advanceDays(14);
        orders.subscribe(shipping, "labels", "[1]", "country").refused(409, "field-retired");

        orders.publishAtOnce(orders.v1.version("1.2.0"));
        assertThat(owner.get("/deprecations?contract=" + orders.id).each("/items", "state"))
                .containsExactly("CANCELLED");
        TestSite.logHeads();
        orders.subscribe(shipping, "labels", "[1]", "country").expect(200);
        assertThat(orders.check(orders.v1.version("2.0.0").inPlace().without("country"), "")
                        .each("/affected", "consumer"))
                .containsExactly("labels");
    }

    @Test
    void aColumnIsKnownByItsPhysicalNameToo() {
        Orders table = new Orders(doc -> doc.with("order_date", "logicalType: date, physicalName: ord_dt"));
        table.read(team("finance"), "query", 1, "ORD_DT", "total");
        table.subscriber("view", "ord_dt");
        Doc next = table.v1.version("2.0.0");

        assertThat(table.check(next.without("order_date"), "").each("/affected", "consumer"))
                .containsExactly("query", "view");
        assertThat(table.check(next.without("country"), "").each("/affected", "consumer"))
                .isEmpty();
    }

    @Test
    void aTableThatLosesItsSchemaIsNotASafeChange() {
        String file =
                "{apiVersion: v3.1.0, kind: DataContract, id: t, version: 1.0.0, status: active, %s schema: [{name: t, physicalName: t}]}";
        String qualified = file.formatted("servers: [{server: prod, type: postgres, database: d, schema: a}],");
        String pair = "{'format': 'CONTRACT', 'old': '%s', 'new': '%s'}";

        assertThat(owner.post("/comparisons", pair, qualified, file.formatted(""))
                        .each("/findings", "severity"))
                .contains("RISKY");
        assertThat(owner.post("/comparisons", pair, file.formatted(""), qualified)
                        .each("/findings", "severity"))
                .containsOnly("SAFE");
    }

    @Test
    void aVersionOrADateThatCannotBeUsedIsNotTakenInSilence() {
        assertThat(orders.propose(orders.v1.version("4.0.0-rc1"), "")
                        .refused(422, "version-missing")
                        .at("/problems"))
                .contains("4.0.0-rc1");

        String endless = orders.v1.version("1.0.1")
                + "slaProperties: [{property: endOfLife, value: \"+999999999-01-01T00:00:00Z\"}]\n";
        assertThat(owner.upload("POST", "/contracts/" + orders.id + "/checks", endless)
                        .at("/warnings"))
                .contains("+999999999");
        owner.upload("POST", "/contracts/" + orders.id + "/proposals", endless).expect(201);
        assertThat(owner.get(orders.deprecate("")).instant("/sunset")).isEqualTo(now().plus(Duration.ofDays(90)));
    }
}
