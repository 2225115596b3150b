package dev.forewarn.registry.proposal;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static dev.forewarn.events.Answer.OBJECTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.ProposalEvent.ProposalPublished;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.registry.RegistryFixture;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** When a proposal may be published. */
class PublicationGateTest extends RegistryFixture {

    @Test
    void n2_aClockStartsWhenTheNoticeIsInTheInboxSoAnOutageShortensNothing() {
        givenOrders();
        ApiUser billing = givenSubscriber("billing/invoices");
        givenNotificationServiceAway(true);
        String proposal = givenProposal(v1.renamed());
        advanceDays(20);

        owner.post(proposal + "/publish", "{'reason': 'It has been weeks'}")
                .expect(409)
                .thenBlockedBy("invoices NOTICE_NOT_SERVED");

        givenNotificationServiceAway(false);
        assertThat(owner.get(proposal).instant("/consumers/0/deadline")).isEqualTo(now().plus(NOTICE));
        givenNoticesReached(billing);
        advance(NOTICE.minus(TICK));
        owner.post(proposal + "/publish").expect(409);
        advance(TICK);
        owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void n3_aProposalShowsEachAnswerWithItsPromisedDate() {
        givenOrders();
        ApiUser billing = givenSubscriber("billing/invoices");
        String proposal = givenProposal(v1.renamed());

        givenAnswer(latestNoticeOf(billing), ACKNOWLEDGED, Instant.parse("2099-03-01T00:00:00Z"), false);

        assertThat(owner.get(proposal).each("/consumers", "answer", "migrateBy"))
                .containsExactly("ACKNOWLEDGED 2099-03-01T00:00:00Z");
    }

    @Test
    void n5_aDeadlineClearsAtItsInstantAndARefusalSaysWhoWhyAndUntilWhen() {
        givenOrders();
        ApiUser billing = givenSubscriber("billing/invoices");
        ApiUser partner = externalTeam("partner");
        admin.put(subscription(partner, "feed"), "{'majors': [1]}").expect(200);
        Instant start = now();
        Instant externalEnd = start.plus(Duration.ofDays(30));
        assertThat(check(v1.renamed()).instant("/earliestPublication")).isEqualTo(externalEnd);
        String publish = givenProposal(v1.renamed()) + "/publish";

        givenNoticesReached(billing, partner);
        advance(NOTICE.minus(TICK));
        Response refused =
                owner.post(publish, "{'reason': 'A reason shortens no notice'}").thenRefused(409, "gate-closed");
        assertThat(refused.each("/blockers", "consumer", "reason", "until"))
                .containsExactly("invoices NOTICE_RUNNING " + start.plus(NOTICE), "feed NOTICE_RUNNING " + externalEnd);
        assertThat(refused.instant("/earliest")).isEqualTo(externalEnd);
        advance(TICK);
        owner.post(publish).expect(409).thenBlockedBy("feed NOTICE_RUNNING");
        advanceTo(externalEnd.minus(TICK));
        owner.post(publish).expect(409);
        advance(TICK);
        owner.post(publish).expect(200);
        owner.post(publish).thenRefused(409, "proposal-closed");
    }

    @Test
    void n5_aProposalPublishesItselfIfAsked() {
        givenOrders();
        ApiUser billing = givenSubscriber("billing/invoices");
        String proposal = givenProposal(v1.renamed());
        assertThat(owner.post(proposal + "/publish", "{'whenReady': true}")
                        .expect(200)
                        .at("/autoPublish"))
                .isEqualTo("true");

        givenNoticesReached(billing);
        advance(NOTICE.minus(TICK));
        assertThat(owner.get(proposal).at("/state")).isEqualTo("OPEN");
        advance(TICK);
        assertThat(history("ProposalPublished", "PublicationRefused"))
                .extracting(Envelope::type, Envelope::actor)
                .containsExactly(tuple("ProposalPublished", "forewarn"));
    }

    @Test
    void n5_withConsentTimeDoesNotClearAnOlderSubscription() {
        givenOrders(doc -> doc.term("consent", true));
        ApiUser billing = givenSubscriber("billing/invoices");
        ApiUser finance = team("finance");
        givenReader(finance, "undeclared");
        String publish = givenProposal(v1.renamed()) + "/publish";
        givenNoticesReached(billing, finance, givenSubscriber("late/late"));

        advanceDays(30);
        owner.post(publish, "{'reason': 'please'}").expect(409).thenBlockedBy("invoices CONSENT_REQUIRED");
        givenAnswer(billing, ACKNOWLEDGED);
        owner.post(publish).expect(200);
    }

    @Test
    void n5_theStatusAgreesWithTheGateOnceAVetoHolderOnlyReads() {
        givenOrders(doc -> doc.term("consent", true));
        ApiUser billing = givenSubscriber("billing/invoices");
        givenReader(billing, "invoices");
        String proposal = givenProposal(v1.renamed());
        givenNoticesReached(billing);
        advanceDays(14);
        assertThat(owner.get(proposal).each("/consumers", "consumer", "cleared"))
                .containsExactly("invoices false");

        billing.delete("/contracts/orders/subscriptions/billing/invoices");

        assertThat(owner.get(proposal).each("/consumers", "consumer", "cleared"))
                .containsExactly("invoices true");
        assertThat(owner.post(proposal + "/publish").expect(200).each("/consumers", "consumer", "cleared"))
                .containsExactly("invoices true");
    }

    @Test
    void n6_anObjectionIsNoVetoAndTakesAReasonAfterItsDeadline() {
        givenOrders();
        ApiUser billing = givenSubscriber("billing/invoices");
        String publish = givenProposal(v1.renamed(), "autoPublish=true") + "/publish";
        givenAnswer(billing, OBJECTED);

        advance(NOTICE.minus(TICK));
        owner.post(publish, "{'reason': 'Legal needs it'}").thenRefused(409, "gate-closed");
        advance(TICK);
        owner.post(publish).thenRefused(409, "reason-required").thenBlockedBy("invoices OBJECTED");
        owner.post(publish, "{'reason': 'Legal needs it'}").expect(200);
        ProposalPublished published = thenPublished(ProposalPublished.class);
        assertThat(published.passed()).map(Blocker::consumer).containsExactly("invoices");
        assertThat(published.reason()).isEqualTo("Legal needs it");
    }

    @Test
    void n10_onlyAnAdminOverridesAndOnlyWithAReason() {
        givenOrders();
        givenSubscriber("billing/invoices");
        String publish = givenProposal(v1.renamed()) + "/publish";
        owner.post(publish, "{'override': true, 'reason': 'Leak'}").thenRefused(403, "forbidden");
        admin.post(publish, "{'override': true}").thenRefused(422, "reason-required");
        admin.post(publish, "{'reason': 'Leak'}").thenRefused(409, "gate-closed");

        admin.post(publish, "{'override': true, 'reason': 'Leak'}").expect(200);
        assertThat(thenPublished(ProposalPublished.class).affected())
                .map(ConsumerId::name)
                .containsExactly("invoices");
        assertThat(history("ProposalPublished"))
                .extracting(Envelope::actor, Envelope::override, Envelope::reason)
                .containsExactly(tuple("admin", true, "Leak"));
    }

    @Test
    void p11_aNewMajorAndARiskyMinorWaitWhileAnotherServiceLagsAndASafeChangeDoesNot() {
        givenOrders();
        givenOtherServicesLag(true);

        publishAtOnce(v1.version("1.0.1"));
        givenProposal(v1.version("1.1.0").with("country", "logicalType: string, description: Where it is billed"));
        String major = givenProposal(v1.renamed());

        owner.post(major + "/publish", "{'reason': 'Nobody reads it'}")
                .thenRefused(409, "gate-closed")
                .thenBlockedBy("null SERVICE_LAGGING");
        givenOtherServicesLag(false);
        owner.post(major + "/publish").expect(200);
    }

    @Test
    void p11_aProposalThatOnlyLagHeldUpGoesOnByItself() {
        givenOrders();
        givenOtherServicesLag(true);
        String proposal = givenProposal(v1.renamed());
        advance(TICK);
        assertThat(owner.get(proposal).at("/state")).isEqualTo("OPEN");

        givenOtherServicesLag(false);
        advance(TICK);

        assertThat(owner.get(proposal).at("/state")).isEqualTo("PUBLISHED");
    }
}
