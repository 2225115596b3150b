package dev.forewarn.simulation.interplay;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A claim says whose a reader is, and takes no notice away. */
class ClaimsAndGatesTest extends ThreeServicesFixture {
    private final String stem = "bill";
    private final String job = stem + "-to-" + stem + "-production";
    private final Doc withoutTotal = v1.version("2.0.0").inPlace().without("total");

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void r5_anUnclaimedReaderRemainsAndItsNoticeGoesToTheOwnerUntilATeamClaimsIt() {
        read(admin, stem + "-nightly", 1);
        String proposal = givenProposal(v1.renamed());
        String notice = notice(owner);
        assertThat(owner.get(notice).at("/unclaimed")).isEqualTo("true");
        owner.post(notice + "/answers", "{'answer': 'READY'}").thenRefused(403, "forbidden");
        String deadline = owner.get(proposal).at("/consumers/0/deadline");
        advanceDays(1);

        ApiUser finance = team("finance");
        finance.post("/claims", "{'pattern': 'j*'}").thenRefused(422, "pattern-too-wide");
        finance.post("/claims", "{'pattern': '%s-*', 'consumer': 'close'}", stem.toUpperCase(Locale.ROOT))
                .expect(201);
        team("rival").post("/claims", "{'pattern': '%s-*'}", stem).thenRefused(409, "already-claimed");
        read(admin, stem + "-weekly", 1);

        showNotices(finance);
        assertThat(owner.get(proposal).each("/consumers", "team", "consumer", "deadline"))
                .containsExactly(finance + " close " + now().plus(Duration.ofDays(14)));
        assertThat(owner.post(proposal + "/publish", "{'reason': 'It came late'}")
                        .expect(409)
                        .each("/blockers", "reason", "until"))
                .as("a claim costs the reader none of its notice")
                .containsExactly("NOTICE_RUNNING " + deadline);
        advanceDays(13);
        owner.post(proposal + "/publish").thenRefused(409, "reason-required").thenBlockedBy("close LATECOMER");
        answer(finance, READY);
        owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void r12_theOwnersClaimDoesNotNarrowAReaderToItsSubscription() {
        read(admin, job, 1);
        subscribe(owner, "own", "[1]", "order_id").expect(200);
        advance(TICK);
        owner.post("/claims", "{'pattern': '%s', 'consumer': 'own'}", job).expect(201);
        assertThat(affected()).containsExactly(owner + " own");

        advance(TICK);
        owner.delete(subscription(owner, "own")).expect(204);
        assertThat(affected())
                .as("nor does dropping the subscription clear its reads")
                .containsExactly(owner + " own");
    }

    @Test
    void r12_norDoesAClaimThatCameBeforeTheReads() {
        subscribe(owner, "own", "[1]", "order_id").expect(200);
        owner.post("/claims", "{'pattern': '%s-*', 'consumer': 'own'}", stem).expect(201);
        read(admin, job, 1);

        assertThat(affected()).containsExactly(owner + " own");
    }

    @Test
    void r12_theOwnersClaimDoesNotCutARunningNoticeShort() {
        read(admin, job, 1);
        subscribe(owner, "own", "[1]", "order_id").expect(200);
        advance(TICK);
        String proposal = givenProposal(withoutTotal);
        owner.post("/claims", "{'pattern': '%s', 'consumer': 'own'}", job).expect(201);

        assertThat(owner.post(proposal + "/publish", "{'reason': 'It is ours'}")
                        .expect(409)
                        .blockers())
                .contains("own NOTICE_RUNNING");
    }

    @Test
    void r12_twoTeamsWhoseClaimsMatchBothGetTheNoticeUntilAnAdminSettlesIt() {
        ApiUser billing = team("billing");
        ApiUser third = team("third");
        third.post("/claims", "{'pattern': '*-%s-production'}", stem).expect(201);
        read(admin, job, 1, "total");
        billing.post("/claims", "{'pattern': '%s-*'}", stem).expect(201);
        advance(TICK);
        read(admin, job, 1, "total");

        String proposal = givenProposal(withoutTotal);
        assertThat(titles(billing, "PROPOSAL")).hasSize(1);
        assertThat(titles(third, "PROPOSAL")).hasSize(1);
        assertThat(admin.get("/claims/conflicts").each("/items", "reader")).contains(job);

        admin.post("/claims", "{'pattern': '%s', 'team': '%s'}", job, billing).expect(201);
        assertThat(owner.get(proposal).each("/blockers", "team")).containsExactly(billing.team());
        assertThat(admin.get("/claims/conflicts").each("/items", "reader")).doesNotContain(job);
    }

    @Test
    void r12_aTeamWhoseClaimComesSecondGetsThePastReads() {
        ApiUser billing = team("billing");
        read(admin, job, 1, "total");
        owner.post("/claims", "{'pattern': '%s'}", job).expect(201);
        billing.post("/claims", "{'pattern': '%s-*'}", stem).expect(201);

        assertThat(affected()).containsExactly(billing + " " + job, owner + " " + job);
    }

    @Test
    void n13_aClaimIntoANarrowSubscriptionEndsNoRunningNotice() {
        ApiUser billing = givenSubscriber("billing/invoices", "order_id");
        read(admin, job, 1);
        advance(TICK);
        String proposal = givenProposal(withoutTotal, "autoPublish=true");
        billing.post("/claims", "{'pattern': '%s', 'consumer': 'invoices'}", job)
                .expect(201);
        advance(TICK);

        owner.get(proposal).thenBlockedBy("invoices NOTICE_RUNNING", "invoices UNREACHED");
        answer(billing, READY);
        advance(TICK);
        assertThat(owner.get(proposal).at("/state")).isEqualTo("PUBLISHED");
    }

    @Test
    void n13_aReadyDoesNotAnswerForAReaderThatIsClaimedAfterIt() {
        ApiUser billing = givenSubscriber("billing/invoices", "total");
        read(admin, job, 1, "total");
        advance(TICK);
        String publish = givenProposal(withoutTotal) + "/publish";
        answer(billing, READY);
        billing.post("/claims", "{'pattern': '%s', 'consumer': 'invoices'}", job)
                .expect(201);

        assertThat(owner.post(publish, "{}").expect(409).blockers()).contains("invoices NOTICE_RUNNING");
        answer(billing, READY);
        owner.post(publish, "{}").expect(200);
    }

    @Test
    void p10_aTeamsSubscriptionsClaimsAndNoticesMoveWithTheirDeadlinesAndAnswers() {
        ApiUser billing = givenSubscriber("billing/invoices");
        ApiUser heir = team("heir");
        subscribe(heir, "invoices", "[1]", "total").expect(200);
        read(billing, "invoices", 1);
        billing.post("/claims", "{'pattern': '%s-*'}", billing).expect(201);
        String proposal = givenProposal(v1.renamed().inPlace());
        answer(billing, ACKNOWLEDGED);
        String notice = notice(billing);
        String deadline = owner.get(proposal).at("/consumers/0/deadline");
        advanceDays(3);

        admin.post("/transfers", "{'from': '%s', 'to': '%s'}", billing, heir).expect(200);

        String moved = "invoices-" + billing;
        assertThat(owner.get(proposal).each("/consumers", "team", "consumer", "answer", "deadline"))
                .containsExactly(String.join(" ", heir.team(), moved, "ACKNOWLEDGED", deadline));
        assertThat(owner.get("/readers?contract=orders").each("/items", "team", "consumer", "sources"))
                .containsExactly(heir + " invoices []", heir + " " + moved + " [\"api\"]");
        assertThat(heir.get("/claims?team=" + heir).each("/items", "pattern")).containsExactly(billing + "-*");
        billing.post(notice + "/answers", "{'answer': 'READY'}").thenRefused(403, "forbidden");
        heir.post(notice + "/answers", "{'answer': 'READY'}").expect(200);
        owner.post(proposal + "/publish").expect(200);
    }

    private List<String> affected() {
        return check(withoutTotal).each("/affected", "team", "consumer");
    }
}
