package dev.forewarn.simulation.interplay;

import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A field from its deprecation to its removal. */
class FieldRetirementTest extends ThreeServicesFixture {

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void r9_aRenameOnOneTopicIsOneWait() {
        ApiUser billing = givenSubscriber("billing/invoices", "customer_id");
        ApiUser everything = givenSubscriber("analytics/everything");
        givenSubscriber("shipping/labels", "country");
        String old = v1.fields().get("customer_id");
        publishAtOnce(v1.version("1.1.0").with("buyer_id", "logicalType: string, description: Who placed it"));
        String field = "'field': 'customer_id', 'replacement': 'buyer_id'";
        tryDeprecate(field
                        + ", 'sunset': '%s'"
                                .formatted(now().plus(Duration.ofDays(14)).minus(TICK)))
                .thenRefused(422, "sunset-too-soon");
        String deprecation = deprecate(field);
        assertThat(owner.get(deprecation).each("/remaining", "consumer")).containsExactly("everything", "invoices");

        subscribe(billing, "invoices", "[1]", "buyer_id").expect(200);
        answer(everything, READY);
        advance(Duration.ofDays(14).minus(TICK));
        Doc renamed = v1.version("2.0.0").inPlace().without("customer_id").with("buyer_id", old);
        assertThat(check(renamed).at("/verdict")).isEqualTo("NEEDS_NOTICE");
        advance(TICK);
        assertThat(contract().each("/majors/0/deprecatedFields", "field", "state"))
                .containsExactly("orders.customer_id RETIRED");

        assertThat(check(renamed.with("buyer_id", old + ", logicalTypeOptions: {maxLength: 5}"))
                        .each("/affected", "consumer"))
                .as("a constraint that the old field never had")
                .containsExactly("everything", "invoices");
        propose(renamed.version("1.2.0")).thenRefused(409, "needs-new-major");
        publishAtOnce(renamed);
    }

    @Test
    void r9_aRetiredFieldTakesNoSubscriptionUntilItsFlagIsLiftedAndThenNeedsNoticeAgain() {
        ApiUser shipping = team("shipping");
        publishAtOnce(v1.version("1.1.0").with("country", v1.fields().get("country") + ", deprecated: true"));
        advanceDays(14);
        subscribe(shipping, "labels", "[1]", "country").thenRefused(409, "field-retired");

        publishAtOnce(v1.version("1.2.0"));
        assertThat(owner.get("/deprecations?contract=orders").each("/items", "state"))
                .containsExactly("CANCELLED");

        subscribe(shipping, "labels", "[1]", "country").expect(200);
        assertThat(check(v1.version("2.0.0").inPlace().without("country")).each("/affected", "consumer"))
                .containsExactly("labels");
    }
}
