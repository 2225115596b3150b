package dev.forewarn.registry.retirement;

import static dev.forewarn.fixture.testing.Events.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.forewarn.events.ContractEvent.MajorRetired;
import dev.forewarn.events.ContractEvent.RetiredFieldInUse;
import dev.forewarn.events.ContractEvent.RetirementDeclined;
import dev.forewarn.events.DeprecationEvent.DeprecationCancelled;
import dev.forewarn.events.DeprecationEvent.DeprecationReinstated;
import dev.forewarn.events.DeprecationEvent.SunsetPostponed;
import dev.forewarn.events.Finding;
import dev.forewarn.events.ProposalEvent.ProposalOpened;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.registry.RegistryFixture;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the registry does about deprecations and retirements. */
class RetirementTest extends RegistryFixture {

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void r1_aDeprecatedVersionWarnsOfItsSunsetAndLinksItsSuccessor() {
        Instant sunset = now().plus(Duration.ofDays(30));
        publishAtOnce(v1.renamed());
        givenDeprecation(null, sunset);

        Response old = owner.get("/contracts/orders/versions/1.0.0").expect(200);

        assertThat(old.header("Deprecation")).isEqualTo("@" + now().getEpochSecond());
        assertThat(Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(old.header("Sunset"))))
                .isEqualTo(sunset);
        assertThat(old.header("Link"))
                .isEqualTo("</api/v1/contracts/orders/versions/2.0.0>; rel=\"successor-version\"");
        assertThat(owner.get("/contracts/orders/versions/2").expect(200).header("Deprecation"))
                .isEqualTo("null");
    }

    @Test
    void r2_aContractShowsItsPostponedSunset() {
        Instant later = now().plus(Duration.ofDays(31));
        givenDeprecation(null, now().plus(Duration.ofDays(30)));

        given(new SunsetPostponed(ORDERS_ID, DEPRECATION, 1, null, later, null));

        assertThat(contract().instant("/majors/0/sunset")).isEqualTo(later);
    }

    @Test
    void r2_aDeprecatedMajorTakesNoNewSubscriptionUntilThatIsCancelled() {
        ApiUser billing = givenSubscriber("billing/invoices");
        givenDeprecation(null, now().plus(Duration.ofDays(30)));
        subscribe(billing, "dunning", "[1]").thenRefused(409, "major-deprecated");
        subscribe(billing, "invoices", "[1]", "total").expect(200);

        given(event(DeprecationCancelled.class, "'deprecation': 'd-1', 'major': 1, 'owner': 'checkout'"));

        assertThat(majors()).containsExactly("1 ACTIVE");
        subscribe(billing, "dunning", "[1]").expect(200);
    }

    @Test
    void r6_aRetirementIsDeclinedForAConsumerThatItsGateDidNotKnow() {
        givenSubscriber("billing/invoices");
        givenDeprecation(null, now());

        givenRetirementRequested(null);

        assertThat(thenPublished(RetirementDeclined.class).unaccounted())
                .map(ConsumerId::name)
                .containsExactly("invoices");
        assertThat(majors()).containsExactly("1 DEPRECATED");
    }

    @Test
    void r8_aRetiredMajorStaysReadableTakesNoSubscriptionAndCanBeReinstated() {
        ApiUser finance = team("finance");
        givenDeprecation(null, now());
        assertThat(majors()).containsExactly("1 DEPRECATED");

        givenRetirementRequested(null);

        assertThat(thenPublished(MajorRetired.class).deprecation()).isEqualTo(DEPRECATION);
        assertThat(majors()).containsExactly("1 RETIRED");
        assertThat(finance.get("/contracts/orders/versions/1.0.0").expect(200).at("/state"))
                .isEqualTo("RETIRED");
        subscribe(finance, "close", "[1]").thenRefused(409, "major-retired");

        given(new DeprecationReinstated(ORDERS_ID, DEPRECATION, 1, null, null, now(), now(), "Too soon"));
        advanceDays(1);
        assertThat(majors()).containsExactly("1 DEPRECATED");
    }

    @Test
    void r9_aVersionPublishesTheFlagsThatItSetsAndLifts() {
        Doc both = v1.version("1.1.0").with("region", "logicalType: string");

        publishAtOnce(both.with("country", v1.fields().get("country") + ", deprecated: true"));
        assertThat(lastVersion().findings())
                .extracting(Finding::rule, Finding::path)
                .containsExactlyInAnyOrder(
                        tuple(Finding.FIELD_DEPRECATED, "orders.country"), tuple(Finding.FIELD_ADDED, "orders.region"));

        publishAtOnce(both.version("1.2.0"));
        assertThat(lastVersion().findings())
                .extracting(Finding::rule, Finding::path)
                .containsExactly(tuple(Finding.DEPRECATION_LIFTED, "orders.country"));
    }

    @Test
    void r9_aRetiredFieldTakesNoNewSubscription() {
        givenDeprecation("orders.country", now());
        givenRetirementRequested("orders.country");

        subscribe(team("shipping"), "labels", "[1]", "country").thenRefused(409, "field-retired");
    }

    @Test
    void r10_aLateSubscriberToAllFieldsIsReportedOnceAndTheRemovalNeedsNoNotice() {
        givenDeprecation("orders.country", now());
        givenRetirementRequested("orders.country");

        givenSubscriber("billing/invoices");
        givenSubscriber("sales/revenue", "total");
        publishAtOnce(v1.version("2.0.0").inPlace().without("country"));

        RetiredFieldInUse inUse = thenPublished(RetiredFieldInUse.class);
        assertThat(inUse.field()).isEqualTo("orders.country");
        assertThat(inUse.consumers()).map(ConsumerId::name).containsExactly("invoices");
        ProposalOpened opened = thenPublished(ProposalOpened.class);
        assertThat(opened.unaffected()).map(ConsumerId::name).containsExactly("invoices", "revenue");
        assertThat(opened.onRetiredFields()).map(ConsumerId::name).containsExactly("invoices");
    }
}
