package dev.forewarn.registry.proposal;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.NoticeEvent.DeadlinesExtended;
import dev.forewarn.events.ProposalEvent.ProposalWithdrawn;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.registry.RegistryFixture;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Extending, withdrawing and amending a proposal. */
class AmendmentTest extends RegistryFixture {

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void n7_theOwnerCanExtendAndNobodyCanBringADeadlineForward() {
        ApiUser billing = givenSubscriber("billing/invoices");
        Instant deadline = now().plus(NOTICE);
        String proposal = givenProposal(v1.renamed());
        admin.post(proposal + "/extend", "{'until': '%s'}", deadline).thenRefused(409, "deadline-not-later");
        owner.post(proposal + "/extend", "{'by': '-P1D'}").thenRefused(409, "deadline-not-later");

        owner.post(proposal + "/extend", "{'until': '%s'}", deadline.plus(TICK)).expect(200);
        owner.post(proposal + "/extend", "{'by': 'P30D', 'team': '%s'}", billing)
                .expect(200);
        Instant extended = deadline.plus(TICK).plus(Duration.ofDays(30));
        assertThat(published(DeadlinesExtended.class))
                .map(event -> event.extensions().get(0).deadline())
                .containsExactly(deadline.plus(TICK), extended);

        // A new notice starts a new clock, and that may not end before the old one.
        owner.upload("PUT", proposal, v1.renamed().without("total")).expect(200);
        givenNoticesReached(billing);
        advanceTo(extended.minus(TICK));
        owner.post(proposal + "/publish").expect(409);
        advance(TICK);
        owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void n7_aWithdrawalClosesTheNotices() {
        givenSubscriber("billing/invoices");
        String proposal = givenProposal(v1.renamed());

        assertThat(owner.post(proposal + "/withdraw", "{'reason': 'Not needed', 'override': false}")
                        .expect(200)
                        .at("/state"))
                .isEqualTo("WITHDRAWN");

        owner.post(proposal + "/publish").thenRefused(409, "proposal-closed");
        assertThat(closedNotices()).containsExactly("invoices WITHDRAWN");
        assertThat(thenPublished(ProposalWithdrawn.class).affected())
                .map(ConsumerId::name)
                .containsExactly("invoices");
    }

    @Test
    void n7_amendingAwayAndBackBringsNoDeadlineForward() {
        givenSubscriber("billing/invoices", "customer_id");
        String proposal = givenProposal(v1.renamed());
        String extended = owner.post(proposal + "/extend", "{'by': 'P100D'}").at("/consumers/0/deadline");

        assertThat(owner.upload("PUT", proposal, v1.version("2.0.0").without("total"))
                        .each("/consumers", "left"))
                .containsExactly("true");
        assertThat(owner.upload("PUT", proposal, v1.renamed()).each("/consumers", "left", "deadline"))
                .containsExactly("false " + extended);
    }

    @Test
    void n8_anAmendmentRestartsOnlyTheClocksOfThoseWhoFaceSomethingNew() {
        ApiUser billing = givenSubscriber("billing/invoices", "customer_id", "total");
        ApiUser loyalty = givenSubscriber("loyalty/loyalty", "customer_id");
        Instant first = now().plus(NOTICE);
        String proposal = givenProposal(v1.renamed());

        givenAnswer(billing, ACKNOWLEDGED);
        givenAnswer(loyalty, ACKNOWLEDGED);
        advanceDays(10);

        Response amended =
                owner.upload("PUT", proposal, v1.renamed().without("total")).expect(200);
        assertThat(amended.each("/consumers", "consumer", "answer", "deadline"))
                .containsExactly("invoices null " + now().plus(NOTICE), "loyalty ACKNOWLEDGED " + first);
        assertThat(closedNotices()).containsExactly("invoices SUPERSEDED");

        Response inPlace = owner.upload(
                        "PUT", proposal, v1.renamed().without("total").inPlace())
                .expect(200);
        assertThat(inPlace.each("/consumers", "answer")).containsExactly("null", "null");
    }

    @Test
    void n8_aVersionThatLandsUnderAProposalComparesItAgain() {
        givenSubscriber("billing/invoices", "customer_id");
        ApiUser shipping = givenSubscriber("shipping/labels", "country");
        String proposal = givenProposal(v1.renamed());
        String untouched = owner.get(proposal).at("/consumers/0/notice");

        publishAtOnce(v1.version("1.1.0").with("note", "logicalType: boolean"));
        assertThat(owner.get(proposal).each("/consumers", "notice")).containsExactly(untouched);
        assertThat(owner.get(proposal).each("/findings", "rule")).contains("field-removed");

        subscribe(shipping, "labels", "[1]", "note").expect(200);
        assertThat(owner.get(proposal).each("/consumers", "consumer")).containsExactly("invoices", "labels");
    }
}
