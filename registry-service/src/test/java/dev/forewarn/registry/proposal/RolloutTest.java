package dev.forewarn.registry.proposal;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ContractEvent.MajorRetired;
import dev.forewarn.events.ContractEvent.VersionPublished;
import dev.forewarn.events.ReaderEvent.SourceRecovered;
import dev.forewarn.events.ReaderEvent.SourceWentStale;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.registry.RegistryFixture;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** A new major beside the old one, or in its place. */
class RolloutTest extends RegistryFixture {
    private static final String REASON = "{'reason': 'It came late'}";

    @Test
    void n4_inParallelAnAcknowledgementClearsAndTheOldMajorIsDeprecated() {
        givenOrders();
        ApiUser billing = givenSubscriber("billing/invoices");
        String proposal = givenProposal(v1.renamed());
        assertThat(owner.get(proposal).each("/findings", "rule")).doesNotContain("location-moved");
        givenAnswer(billing, ACKNOWLEDGED);

        assertThat(owner.post(proposal + "/publish").expect(200).at("/rollout")).isEqualTo("PARALLEL");
        assertThat(lastVersion())
                .extracting(VersionPublished::succeeds, VersionPublished::rollout)
                .containsExactly(1, Rollout.PARALLEL);
        assertThat(subscriptions()).containsExactly("invoices [1] null");

        givenDeprecation(null, now().plus(Duration.ofDays(90)));
        assertThat(majors()).containsExactly("1 DEPRECATED", "2 ACTIVE");
    }

    @Test
    void n4_inPlaceOnlyReadyClearsAndConsumersMoveOver() {
        givenOrders();
        ApiUser billing = givenSubscriber("billing/invoices", "customer_id");
        givenSubscriber("shipping/labels", "country");
        givenReader(team("risk"), "scoring", "total");
        String proposal = givenProposal(v1.renamed().inPlace());
        givenAnswer(billing, ACKNOWLEDGED);
        owner.post(proposal + "/publish").thenRefused(409, "gate-closed").thenBlockedBy("invoices NOTICE_RUNNING");

        givenAnswer(billing, READY);
        assertThat(owner.post(proposal + "/publish").expect(200).at("/rollout")).isEqualTo("IN_PLACE");
        assertThat(majors()).containsExactly("1 RETIRED", "2 ACTIVE");
        assertThat(subscriptions()).containsExactly("invoices [2] null", "labels [2] [\"country\"]");
        MajorRetired retired = thenPublished(MajorRetired.class);
        assertThat(retired.replacedBy()).isEqualTo(2);
        assertThat(retired.readers()).map(ConsumerId::name).containsExactly("scoring");
        assertThat(check(v1.renamed().inPlace().version("3.0.0").without("total"))
                        .each("/affected", "consumer"))
                .containsExactly("invoices", "scoring");
    }

    @Test
    void n4_leavingClearsAndNoTwoLiveMajorsShareALocation() {
        givenOrders();
        ApiUser billing = givenSubscriber("billing/invoices");
        propose(v1.renamed().inPlace(), "rollout=PARALLEL").thenRefused(409, "location-taken");
        String proposal = givenProposal(v1.renamed());

        billing.delete(subscription(billing, "invoices")).expect(204);
        assertThat(owner.post(proposal + "/publish").expect(200).each("/consumers", "cleared", "left"))
                .containsExactly("true true");
        propose(v1.renamed().version("3.0.0").inPlace(), "rollout=IN_PLACE").thenRefused(409, "location-taken");
    }

    @Test
    void n4_theTermsCanForbidARolloutInPlace() {
        givenOrders(doc -> doc.term("inPlace", false));
        propose(v1.renamed().inPlace()).thenRefused(409, "in-place-not-allowed");
        publishAtOnce(v1.renamed());
    }

    @Test
    void n4_inPlaceKeepsASunsetThatWasAnnounced() {
        givenOrders();
        givenSubscriber("shipping/labels", "country");
        Instant sunset = now().plus(Duration.ofDays(90));
        givenDeprecation(null, sunset);
        String proposal = givenProposal(v1.renamed().inPlace());

        advanceTo(sunset.minus(TICK));
        owner.post(proposal + "/publish", "{'reason': 'now'}").expect(409).thenBlockedBy("labels SUNSET_AHEAD");
        advance(TICK);
        owner.post(proposal + "/publish").thenRefused(409, "reason-required");
        owner.post(proposal + "/publish", "{'reason': 'It does not use the field'}")
                .expect(200);
        assertThat(thenPublished(MajorRetired.class).replacedBy()).isEqualTo(2);
    }

    @Test
    void n4_inPlaceKeepsTheSunsetOfAField() {
        givenOrders();
        ApiUser shipping = givenSubscriber("shipping/labels", "country");
        Instant sunset = now().plus(Duration.ofDays(60));
        givenDeprecation("orders.country", sunset);
        String publish = givenProposal(v1.version("2.0.0").inPlace().without("country")) + "/publish";

        givenNoticesReached(shipping);
        advanceTo(sunset.minus(TICK));
        owner.post(publish, REASON).expect(409).thenBlockedBy("labels SUNSET_AHEAD");
        advance(TICK);
        owner.post(publish).thenRefused(409, "reason-required");
        owner.post(publish, REASON).expect(200);
    }

    @Test
    void r7_aStaleSourceBlocksARolloutInPlaceUntilItRecovers() {
        givenOrders();
        Doc inPlace = v1.renamed().inPlace();
        assertThat(check(inPlace).at("/verdict")).isEqualTo("PUBLISHABLE");

        given(new SourceWentStale(ORDERS_ID, "warehouse", now()));
        check(inPlace).thenBlockedBy("null SOURCE_STALE");

        given(new SourceRecovered(ORDERS_ID, "warehouse"));
        assertThat(check(inPlace).at("/verdict")).isEqualTo("PUBLISHABLE");
    }
}
