package dev.forewarn.migration.deprecation;

import static dev.forewarn.events.Answer.READY;
import static dev.forewarn.fixture.testing.Events.finding;
import static dev.forewarn.fixture.testing.Events.versionPublished;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.Finding;
import dev.forewarn.events.Finding.Severity;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.migration.MigrationFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The end of one field. */
class FieldDeprecationTest extends MigrationFixture {

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void r9_aFieldsSunsetIsAtLeastTheNoticePeriodAwayAndOnlyItsUsersRemain() {
        givenSubscriber("billing/invoices", "customer_id");
        givenSubscriber("shipping/labels", "country");
        String field = "'field': 'customer_id'";

        tryDeprecate(field, "'sunset': '%s'".formatted(now().plus(NOTICE).minus(TICK)))
                .thenRefused(422, "sunset-too-soon");
        Response announced = owner.get(deprecate(field));

        assertThat(announced.instant("/sunset")).isEqualTo(now().plus(NOTICE));
        assertThat(announced.each("/remaining", "consumer")).containsExactly("invoices");
    }

    @Test
    void r9_onlyAReadThatNamesTheFieldVoidsAReady() {
        ApiUser billing = givenSubscriber("billing/invoices");
        String deprecation = deprecate("'field': 'country'");
        givenAnswer(billing, READY);
        advance(TICK);
        read(billing, "invoices", 1);
        read(billing, "invoices", 1, "total");
        assertThat(owner.get(deprecation).each("/remaining", "consumer")).isEmpty();

        read(billing, "invoices", 1, "Country");
        assertThat(owner.get(deprecation).each("/remaining", "consumer", "answer"))
                .containsExactly("invoices null");
        advanceDays(14);
        assertThat(owner.get(deprecation).at("/state")).isEqualTo("ANNOUNCED");
    }

    @Test
    void r9_aFlagInANewVersionDeprecatesItsFieldAndLiftingItCancelsThat() {
        Doc both = v1.version("1.1.0").with("region", "logicalType: string");
        given(versionPublished(
                both,
                "'findings': %s",
                List.of(
                        finding(Finding.FIELD_DEPRECATED, Severity.RISKY, "orders.country"),
                        finding(Finding.FIELD_ADDED, Severity.SAFE, "orders.region"))));
        String deprecations = "/deprecations?field=country&contract=orders";
        assertThat(owner.get(deprecations).each("/items", "replacement", "state"))
                .containsExactly("orders.region ANNOUNCED");

        given(versionPublished(
                both.version("1.2.0"),
                "'findings': %s",
                List.of(finding(Finding.DEPRECATION_LIFTED, Severity.SAFE, "orders.country"))));
        assertThat(owner.get(deprecations).each("/items", "state")).containsExactly("CANCELLED");
    }
}
