package dev.forewarn.registry.proposal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.registry.RegistryFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Time clears only a consumer that its notice has reached. */
class UnreachedConsumerTest extends RegistryFixture {

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void n12_timeDoesNotClearAConsumerThatWasNotReachedAndAReasonPassesItAfterTheDeadline() {
        givenSubscriber("billing/invoices");
        String proposal = givenProposal(v1.renamed(), "autoPublish=true");
        assertThat(owner.get(proposal).each("/consumers", "reached", "cleared")).containsExactly("false false");
        owner.post(proposal + "/publish", "{'reason': 'I phoned them'}")
                .expect(409)
                .thenBlockedBy("invoices NOTICE_RUNNING", "invoices UNREACHED");

        advanceDays(14);
        check(v1.renamed()).thenBlockedBy("invoices UNREACHED");
        owner.post(proposal + "/publish").thenRefused(409, "reason-required");
        owner.post(proposal + "/publish", "{'reason': 'I phoned them'}").expect(200);
    }

    @Test
    void n12_timeClearsAConsumerOnceItIsReached() {
        ApiUser billing = givenSubscriber("billing/invoices");
        String proposal = givenProposal(v1.renamed());
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("false");

        givenNoticesReached(billing);

        owner.get(proposal).thenBlockedBy("invoices NOTICE_RUNNING");
        advanceDays(14);
        owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void n12_timeDoesNotClearAnUnclaimedReader() {
        givenReader(admin, "job");
        advance(TICK);
        String proposal = givenProposal(v1.renamed());

        advanceDays(14);
        assertThat(owner.post(proposal + "/publish")
                        .thenRefused(409, "reason-required")
                        .each("/blockers", "reason"))
                .containsExactly("UNREACHED");
    }

    @Test
    void n12_aNewNoticeAndANewTeamMustBeReachedAgain() {
        ApiUser billing = givenSubscriber("billing/invoices");
        String proposal = givenProposal(v1.renamed());
        givenNoticesReached(billing);
        owner.upload("PUT", proposal, v1.renamed().without("total")).expect(200);
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("false");

        givenNoticesReached(billing);
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("true");
        ApiUser finance = team("finance");
        admin.post("/transfers", "{'from': '%s', 'to': '%s'}", billing, finance).expect(200);
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("false");
        givenNoticesReached(finance);
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("true");
    }
}
