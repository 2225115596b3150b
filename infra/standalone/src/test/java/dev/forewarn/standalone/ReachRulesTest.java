package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.advanceDays;
import static dev.forewarn.standalone.TestSite.now;
import static dev.forewarn.standalone.TestSite.team;
import static dev.forewarn.standalone.TestSite.unique;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Time clears only a consumer that its notice has reached. This site has no mail server. */
class ReachRulesTest {
    private final Orders orders = new Orders();
    private final Key owner = orders.owner;

    @Test
    void n12TimeDoesNotClearAConsumerThatWasNotReachedAndAReasonPassesItAfterTheDeadline() {
        orders.subscriber("invoices");
        String proposal = orders.open(orders.renamed(), "autoPublish=true");
        assertThat(owner.get(proposal).each("/consumers", "reached", "cleared")).containsExactly("false false");
        assertThat(owner.post(proposal + "/publish", "{'reason': 'I phoned them'}")
                        .expect(409)
                        .blockers())
                .containsExactly("invoices NOTICE_RUNNING", "invoices UNREACHED");

        advanceDays(14);
        assertThat(orders.check(orders.renamed(), "").blockers()).containsExactly("invoices UNREACHED");
        owner.post(proposal + "/publish").refused(409, "reason-required");
        owner.post(proposal + "/publish", "{'reason': 'I phoned them'}").expect(200);
    }

    @Test
    void n12OnlyBeingShownToItsOwnTeamReachesIt() {
        Key billing = orders.subscriber("invoices");
        String proposal = orders.open(orders.renamed(), "");
        String notice = "/notices/" + owner.get(proposal).at("/consumers/0/notice");

        owner.get(notice).expect(200);
        owner.get("/notices?team=" + billing).expect(200);
        ADMIN.get(notice).expect(200);
        ADMIN.issue(billing.team(), "{'name': 'other', 'consumer': 'refunds'}")
                .get(notice)
                .expect(200);
        ADMIN.issue(billing.team(), "{'name': 'staging', 'production': false}")
                .get(notice)
                .expect(200);
        assertThat(billing.get("/notices/unanswered").at("/count")).isEqualTo("1");
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("false");

        assertThat(billing.get("/notices").instant("/items/0/reachedAt")).isEqualTo(now());
        assertThat(owner.get(proposal).blockers()).containsExactly("invoices NOTICE_RUNNING");
        advanceDays(14);
        owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void n12AnUnclaimedReaderIsNeverReachedThoughTheOwnerSeesItsNotice() {
        orders.read(ADMIN, unique("job"), 1);
        advance(TICK);
        String proposal = orders.open(orders.renamed(), "");
        owner.get(orders.notice(owner)).expect(200);

        advanceDays(14);
        assertThat(owner.post(proposal + "/publish")
                        .refused(409, "reason-required")
                        .each("/blockers", "reason"))
                .containsExactly("UNREACHED");
    }

    @Test
    void n12ANewNoticeAndANewTeamMustBeReachedAgain() {
        Key billing = orders.subscriber("invoices");
        String proposal = orders.open(orders.renamed(), "");
        orders.notice(billing);
        owner.upload("PUT", proposal, orders.renamed().without("total")).expect(200);
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("false");

        orders.notice(billing);
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("true");
        Key finance = team("finance");
        ADMIN.post("/transfers", "{'from': '%s', 'to': '%s'}", billing, finance).expect(200);
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("false");
        orders.notice(finance);
        assertThat(owner.get(proposal).at("/consumers/0/reached")).isEqualTo("true");
    }

    @Test
    void n12ADeprecationShowsWhoWasNotReachedFromItsFirstDay() {
        Key billing = orders.subscriber("invoices");
        String deprecation = orders.deprecate("");
        assertThat(owner.get(deprecation).each("/remaining", "reached")).containsExactly("false");
        advanceDays(90);
        assertThat(owner.get(deprecation).blockers()).containsExactly("invoices STILL_REMAINS", "invoices UNREACHED");

        orders.notice(billing);
        assertThat(owner.get(deprecation).each("/remaining", "reached")).containsExactly("true");
    }
}
