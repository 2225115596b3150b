package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.forewarn.client.FieldSwitch;
import dev.forewarn.client.Forewarn;
import dev.forewarn.fixture.testing.Doc;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class OneWaitRenameTest {
    private static final Duration BY_HAND = Duration.ofDays(1);

    private final Orders orders = new Orders(Doc::inPlace);
    private final Forewarn producer = Forewarn.at(orders.owner.site(), orders.owner.secret());

    @Test
    void aRenameOnOneTopicTakesOneWait() {
        Key billing = orders.subscriber("invoices", "customer_id");
        orders.subscriber("revenue", "total");
        Instant start = TestSite.now();
        try (FieldSwitch customerId =
                FieldSwitch.watch(producer, orders.id, 1, "customer_id", Duration.ofMillis(100))) {
            orders.publishAtOnce(orders.v1.version("1.1.0").with("buyer_id", "logicalType: string"));
            String deprecation = orders.deprecate(", 'field': 'customer_id', 'replacement': 'buyer_id'");
            assertThat(orders.owner.get(deprecation).each("/remaining", "consumer"))
                    .containsExactly("invoices");
            orders.subscribe(billing, "invoices", "[1]", "buyer_id").expect(200);

            TestSite.advance(Duration.ofDays(14).minus(TestSite.TICK));
            assertThat(customerId.refresh()).isTrue();
            assertThat(customerId.mustEmit()).isTrue();
            TestSite.advance(TestSite.TICK);
            await().until(() -> !customerId.mustEmit());

            orders.publishAtOnce(orders.renamed());
            assertThat(orders.majors()).containsExactly("1 RETIRED", "2 ACTIVE");
            assertThat(TestSite.now()).isEqualTo(start.plus(Duration.ofDays(14)));
            assertThat(customerId.refresh()).isTrue();
            assertThat(customerId.mustEmit()).isFalse();
        }
        assertThat(mustEmit(2, "orders.customer_id")).isFalse();
        assertThat(mustEmit(1, "total")).isTrue();
    }

    @Test
    void theSwitchComesBackOnWhenTheRetirementIsUndone() {
        String deprecation = orders.deprecate(", 'field': 'country'");
        TestSite.advanceDays(14);
        try (FieldSwitch country = FieldSwitch.watch(producer, orders.id, 1, "country", BY_HAND)) {
            country.refresh();
            assertThat(country.mustEmit()).isFalse();

            orders.owner
                    .post(deprecation + "/reinstate", "{'reason': 'customs needs it'}")
                    .expect(200);
            country.refresh();
            assertThat(country.mustEmit()).isTrue();
        }
    }

    @Test
    void aMisspeltFieldIsNeverSwitchedOff() {
        try (FieldSwitch misspelt = FieldSwitch.watch(producer, orders.id, 1, "custmer_id", BY_HAND)) {
            assertThat(misspelt.refresh()).isFalse();
            assertThat(misspelt.mustEmit()).isTrue();
        }
    }

    private boolean mustEmit(int major, String field) {
        try (FieldSwitch fresh = FieldSwitch.watch(producer, orders.id, major, field, BY_HAND)) {
            assertThat(fresh.refresh()).isTrue();
            return fresh.mustEmit();
        }
    }
}
