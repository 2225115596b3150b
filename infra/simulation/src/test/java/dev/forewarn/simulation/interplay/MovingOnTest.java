package dev.forewarn.simulation.interplay;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A consumer that has moved is still protected, and its promise goes with it. */
class MovingOnTest extends ThreeServicesFixture {
    private static final String ADDRESS =
            "logicalType: object, description: Where to, properties: [{name: city, logicalType: string}, {name: zip, logicalType: string}]";

    private final Doc v2 = v1.renamed().with("destination", ADDRESS);

    @BeforeEach
    void givenTheContract() {
        givenOrders(doc -> doc.with("address", ADDRESS));
    }

    @Test
    void r3_droppingTheMajorOrAnsweringReadyTakesAConsumerOffWithItsReads() {
        ApiUser billing = givenSubscriber("billing/invoices", "total");
        ApiUser shipping = givenSubscriber("shipping/labels", "total");
        read(billing, "invoices", 1);
        read(shipping, "labels", 1);
        publishAtOnce(v1.renamed());

        subscribe(billing, "invoices", "[1, 2]").expect(200);
        answer(shipping, ACKNOWLEDGED);
        assertThat(readers(1)).containsExactly("invoices", "labels");

        subscribe(billing, "invoices", "[2]").expect(200);
        answer(shipping, READY);
        assertThat(readers(1)).isEmpty();
        assertThat(owner.get("/contracts/orders/subscriptions").each("/items", "consumer", "majors"))
                .containsExactly("invoices [2]", "labels [2]");
    }

    @Test
    void r3_anUndeclaredReaderThatIsReadyCountsAsAReaderOfTheSuccessor() {
        ApiUser billing = team("billing");
        read(billing, "invoices", 1, "customer_id");
        advance(TICK);
        publishBeside(v2, billing);
        advanceDays(30);
        answer(billing, READY);
        advanceDays(30);

        assertThat(readers(1)).isEmpty();
        assertThat(affectedBy(v2.version("3.0.0").without("buyer_id")))
                .as("its reads count from its answer on")
                .containsExactly("invoices");
    }

    @Test
    void r3_anUndeclaredReaderThatSubscribesToTheSuccessorUsesWhatItSaidThere() {
        ApiUser billing = team("billing");
        read(billing, "invoices", 1, "customer_id");
        advance(TICK);
        publishBeside(v2, billing);
        billing.put(
                        "/contracts/%s/subscriptions/%s/invoices".formatted(ORDERS, billing),
                        "{'majors': [2], 'fields': ['buyer_id']}")
                .expect(200);
        answer(billing, READY);

        assertThat(affectedBy(v2.version("3.0.0").without("buyer_id"))).containsExactly("invoices");
        assertThat(affectedBy(v2.version("3.0.0").without("country"))).isEmpty();
    }

    @Test
    void r3_readyToAFieldsDeprecationProtectsItsReplacement() {
        ApiUser billing = givenSubscriber("billing/invoices", "address.city", "total");
        ApiUser finance = team("finance");
        read(finance, "close", 1, "address.zip");
        Doc both = v1.version("1.1.0").with("destination", ADDRESS);
        publishAtOnce(both);
        deprecate("'field': 'address', 'replacement': 'destination'");
        advance(TICK);
        answer(billing, READY);
        answer(finance, READY);

        assertThat(subscriptions()).containsExactly("invoices [1] [\"destination.city\",\"total\"]");
        assertThat(affectedBy(both.version("2.0.0").without("destination")))
                .containsExactlyInAnyOrder("invoices", "close");
    }

    @Test
    void n3_aPromisedDateSurvivesASecondAnswerANewNoticeAndThePublication() {
        ApiUser billing = givenSubscriber("billing/invoices");
        Instant date = now().plus(Duration.ofDays(40));
        String proposal = givenProposal(v2);
        billing.post(notice(billing) + "/answers", "{'answer': 'ACKNOWLEDGED', 'migrateBy': '%s'}", date)
                .expect(200);
        answer(billing, ACKNOWLEDGED);
        assertThat(owner.get(proposal).instant("/consumers/0/migrateBy")).isEqualTo(date);

        owner.upload("PUT", proposal, v2.without("total")).expect(200);
        answer(billing, ACKNOWLEDGED);
        owner.post(proposal + "/publish").expect(200);

        Response notice = billing.get(notice(billing));
        assertThat(notice.instant("/migrateBy")).isEqualTo(date);
        assertThat(owner.get("/deprecations/" + notice.at("/deprecation") + "/progress")
                        .instant("/promised/0/migrateBy"))
                .isEqualTo(date);
    }

    private void publishBeside(Doc next, ApiUser affected) {
        String proposal = givenProposal(next);
        answer(affected, ACKNOWLEDGED);
        owner.post(proposal + "/publish").expect(200);
        advance(TICK);
    }

    private List<String> subscriptions() {

        return owner.get("/contracts/orders/subscriptions").each("/items", "consumer", "majors", "fields");
    }
}
