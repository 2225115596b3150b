package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.advanceDays;
import static dev.forewarn.standalone.TestSite.now;
import static dev.forewarn.standalone.TestSite.team;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A consumer that has moved is still protected, and one that comes to a retired field is told. */
class SuccessorRulesTest {
    private static final String ADDRESS =
            "logicalType: object, description: Where to, properties: [{name: city, logicalType: string}, {name: zip, logicalType: string}]";

    private final Orders orders = new Orders(doc -> doc.with("address", ADDRESS));
    private final Key owner = orders.owner;
    private final Doc v2 = orders.renamed().without("address").with("destination", ADDRESS);

    @Test
    void r3ReadyCarriesTheSubscriptionOverWithRenamedFieldsAndTheirChildren() {
        Key billing = orders.subscriber("invoices", "CUSTOMER_ID", "orders.address.city", "total");
        publishBeside(v2, billing);
        orders.answer(billing, "READY");

        assertThat(subscriptions())
                .containsExactly("invoices [2] [\"buyer_id\",\"orders.destination.city\",\"total\"]");
        assertThat(orders.readers(1)).isEmpty();
        assertThat(affectedBy(v2.version("3.0.0").without("buyer_id"))).containsExactly("invoices");
        assertThat(affectedBy(v2.version("3.0.0").without("country"))).isEmpty();
    }

    @Test
    void r3OneThatUsedAVanishedFieldUsesAllOfTheSuccessor() {
        Key billing = orders.subscriber("invoices", "total", "order_id");
        publishBeside(v2.without("total"), billing);
        orders.answer(billing, "READY");

        assertThat(subscriptions()).containsExactly("invoices [2] null");
    }

    @Test
    void r3OneThatIsLeavingIsNotCarriedOver() {
        Key billing = orders.subscriber("invoices");
        String proposal = orders.open(v2, "");
        billing.post(orders.notice(billing) + "/answers", "{'answer': 'READY', 'leaving': true}")
                .refused(422, "invalid-input");
        orders.answer(billing, "ACKNOWLEDGED");
        owner.post(proposal + "/publish").expect(200);

        billing.post(orders.notice(billing) + "/answers", "{'answer': 'READY', 'leaving': true}")
                .expect(200);
        assertThat(subscriptions()).isEmpty();
    }

    @Test
    void r3AnUndeclaredReaderThatIsReadyCountsAsAReaderOfTheSuccessor() {
        Key billing = team("billing");
        orders.read(billing, "invoices", 1, "customer_id");
        advance(TICK);
        publishBeside(v2, billing);
        TestSite.advanceDays(30);
        orders.answer(billing, "READY");
        TestSite.advanceDays(30);

        assertThat(orders.readers(1)).isEmpty();
        assertThat(affectedBy(v2.version("3.0.0").without("buyer_id")))
                .as("its reads count from its answer on")
                .containsExactly("invoices");
    }

    @Test
    void r3AnUndeclaredReaderThatSubscribesToTheSuccessorUsesWhatItSaidThere() {
        Key billing = team("billing");
        orders.read(billing, "invoices", 1, "customer_id");
        advance(TICK);
        publishBeside(v2, billing);
        billing.put(
                        "/contracts/%s/subscriptions/%s/invoices".formatted(orders.id, billing),
                        "{'majors': [2], 'fields': ['buyer_id']}")
                .expect(200);
        orders.answer(billing, "READY");

        assertThat(affectedBy(v2.version("3.0.0").without("buyer_id"))).containsExactly("invoices");
        assertThat(affectedBy(v2.version("3.0.0").without("country"))).isEmpty();
    }

    @Test
    void r3ReadyToAFieldsDeprecationProtectsItsReplacement() {
        Key billing = orders.subscriber("invoices", "address.city", "total");
        Key finance = team("finance");
        orders.read(finance, "close", 1, "address.zip");
        Doc both = orders.v1.version("1.1.0").with("destination", ADDRESS);
        orders.publishAtOnce(both);
        orders.deprecate(", 'field': 'address', 'replacement': 'destination'");
        advance(TICK);
        orders.answer(billing, "READY");
        orders.answer(finance, "READY");

        assertThat(subscriptions()).containsExactly("invoices [1] [\"destination.city\",\"total\"]");
        assertThat(affectedBy(both.version("2.0.0").without("destination")))
                .containsExactlyInAnyOrder("invoices", "close");
    }

    @Test
    void n3APromisedDateSurvivesASecondAnswerANewNoticeAndThePublication() {
        Key billing = orders.subscriber("invoices");
        Instant date = now().plus(Duration.ofDays(40));
        String proposal = orders.open(v2, "");
        billing.post(orders.notice(billing) + "/answers", "{'answer': 'ACKNOWLEDGED', 'migrateBy': '%s'}", date)
                .expect(200);
        orders.answer(billing, "ACKNOWLEDGED");
        assertThat(owner.get(proposal).instant("/consumers/0/migrateBy")).isEqualTo(date);

        owner.upload("PUT", proposal, v2.without("total")).expect(200);
        orders.answer(billing, "ACKNOWLEDGED");
        owner.post(proposal + "/publish").expect(200);

        Reply notice = billing.get(orders.notice(billing));
        assertThat(notice.instant("/migrateBy")).isEqualTo(date);
        assertThat(owner.get("/deprecations/" + notice.at("/deprecation") + "/progress")
                        .instant("/promised/0/migrateBy"))
                .isEqualTo(date);
    }

    @Test
    void r10ALateSubscriberToAllFieldsIsToldOfARetiredFieldOnceAndIsNotToldThatItsRemovalTouchesNothing() {
        orders.deprecate(", 'field': 'country'");
        advanceDays(14);
        Key billing = orders.subscriber("invoices");
        Key narrow = orders.subscriber("revenue", "total");
        assertThat(orders.titles(billing, "ALERT")).singleElement().asString().startsWith("orders.country of");

        orders.publishAtOnce(orders.v1.version("2.0.0").inPlace().without("country"));
        assertThat(orders.titles(billing, "ALERT")).hasSize(1);
        assertThat(orders.titles(billing, "INFO"))
                .anyMatch(title -> title.contains("It touches a retired field that is among yours"))
                .noneMatch(title -> title.contains("None touches"));
        assertThat(orders.titles(narrow, "ALERT,INFO"))
                .anyMatch(title -> title.contains("None touches"))
                .noneMatch(title -> title.contains("is retired"));
    }

    private void publishBeside(Doc next, Key affected) {
        String proposal = orders.open(next, "");
        orders.answer(affected, "ACKNOWLEDGED");
        owner.post(proposal + "/publish").expect(200);
        advance(TICK);
    }

    private List<String> subscriptions() {

        return owner.get("/contracts/" + orders.id + "/subscriptions").each("/items", "consumer", "majors", "fields");
    }

    private List<String> affectedBy(Doc next) {
        return orders.check(next, "").each("/affected", "consumer");
    }
}
