package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.team;
import static dev.forewarn.standalone.TestSite.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A claim says whose a reader is, and takes no notice away. */
class ClaimRulesTest {
    private final Orders orders = new Orders();
    private final Key owner = orders.owner;
    private final String stem = unique("bill");
    private final String job = stem + "-to-" + stem + "-production";
    private final Doc withoutTotal = orders.v1.version("2.0.0").inPlace().without("total");

    @Test
    void r12TheOwnersClaimDoesNotNarrowAReaderToItsSubscription() {
        orders.read(ADMIN, job, 1);
        orders.subscribe(owner, "own", "[1]", "order_id").expect(200);
        advance(TICK);
        owner.post("/claims", "{'pattern': '%s', 'consumer': 'own'}", job).expect(201);
        assertThat(affected()).containsExactly(owner + " own");

        advance(TICK);
        owner.delete(orders.subscription(owner, "own")).expect(204);
        assertThat(affected())
                .as("nor does dropping the subscription clear its reads")
                .containsExactly(owner + " own");
    }

    @Test
    void r12NorDoesAClaimThatCameBeforeTheReads() {
        orders.subscribe(owner, "own", "[1]", "order_id").expect(200);
        owner.post("/claims", "{'pattern': '%s-*', 'consumer': 'own'}", stem).expect(201);
        orders.read(ADMIN, job, 1);

        assertThat(affected()).containsExactly(owner + " own");
    }

    @Test
    void r12TheOwnersClaimDoesNotCutARunningNoticeShort() {
        orders.read(ADMIN, job, 1);
        orders.subscribe(owner, "own", "[1]", "order_id").expect(200);
        advance(TICK);
        String proposal = orders.open(withoutTotal, "");
        owner.post("/claims", "{'pattern': '%s', 'consumer': 'own'}", job).expect(201);

        assertThat(owner.post(proposal + "/publish", "{'reason': 'It is ours'}")
                        .expect(409)
                        .blockers())
                .contains("own NOTICE_RUNNING");
    }

    @Test
    void r12TwoTeamsWhoseClaimsMatchBothGetTheNoticeUntilAnAdminSettlesIt() {
        Key billing = team("billing");
        Key third = team("third");
        third.post("/claims", "{'pattern': '*-%s-production'}", stem).expect(201);
        orders.read(ADMIN, job, 1, "total");
        billing.post("/claims", "{'pattern': '%s-*'}", stem).expect(201);
        advance(TICK);
        orders.read(ADMIN, job, 1, "total");

        String proposal = orders.open(withoutTotal, "");
        assertThat(orders.titles(billing, "PROPOSAL")).hasSize(1);
        assertThat(orders.titles(third, "PROPOSAL")).hasSize(1);
        assertThat(ADMIN.get("/claims/conflicts").each("/items", "reader")).contains(job);

        ADMIN.post("/claims", "{'pattern': '%s', 'team': '%s'}", job, billing).expect(201);
        assertThat(owner.get(proposal).each("/blockers", "team")).containsExactly(billing.team());
        assertThat(ADMIN.get("/claims/conflicts").each("/items", "reader")).doesNotContain(job);
    }

    @Test
    void r12ATeamWhoseClaimComesSecondGetsThePastReads() {
        Key billing = team("billing");
        orders.read(ADMIN, job, 1, "total");
        owner.post("/claims", "{'pattern': '%s'}", job).expect(201);
        billing.post("/claims", "{'pattern': '%s-*'}", stem).expect(201);

        assertThat(affected()).containsExactly(billing + " " + job, owner + " " + job);
    }

    @Test
    void n13AClaimIntoANarrowSubscriptionEndsNoRunningNotice() {
        Key billing = orders.subscriber("invoices", "order_id");
        orders.read(ADMIN, job, 1);
        advance(TICK);
        String proposal = orders.open(withoutTotal, "autoPublish=true");
        billing.post("/claims", "{'pattern': '%s', 'consumer': 'invoices'}", job)
                .expect(201);
        advance(TICK);

        assertThat(owner.get(proposal).blockers()).containsExactly("invoices NOTICE_RUNNING", "invoices UNREACHED");
        orders.answer(billing, "READY");
        advance(TICK);
        assertThat(owner.get(proposal).at("/state")).isEqualTo("PUBLISHED");
    }

    private List<String> affected() {
        return orders.check(withoutTotal, "").each("/affected", "team", "consumer");
    }

    @Test
    void n13AReadyDoesNotAnswerForAReaderThatIsClaimedAfterIt() {
        Key billing = orders.subscriber("invoices", "total");
        orders.read(ADMIN, job, 1, "total");
        advance(TICK);
        String publish = orders.open(withoutTotal, "") + "/publish";
        orders.answer(billing, "READY");
        billing.post("/claims", "{'pattern': '%s', 'consumer': 'invoices'}", job)
                .expect(201);

        assertThat(owner.post(publish, "{}").expect(409).blockers()).contains("invoices NOTICE_RUNNING");
        orders.answer(billing, "READY");
        owner.post(publish, "{}").expect(200);
    }
}
