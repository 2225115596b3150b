package dev.forewarn.registry.proposal;

import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.Finding;
import dev.forewarn.events.ReaderEvent.ReaderSeen;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.registry.RegistryFixture;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A consumer that becomes affected while a proposal is open. */
class LatecomerTest extends RegistryFixture {
    private static final String REASON = "{'reason': 'It came late'}";

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void n9_aLatecomerGetsANoticeMovesNoDateAndTakesAReason() {
        ApiUser billing = givenSubscriber("billing/invoices");
        Instant deadline = now().plus(NOTICE);
        String proposal = givenProposal(v1.renamed(), "autoPublish=true");
        givenNoticesReached(billing);
        advanceDays(13);
        ApiUser late = givenSubscriber("late/late");
        ApiUser seen = team("finance");
        givenReader(seen, "seen");
        assertThat(latestNoticeOf(late).request().latecomer()).isTrue();
        givenNoticesReached(late);
        assertThat(owner.get(proposal).instant("/earliestPublication")).isEqualTo(deadline);

        advanceTo(deadline);
        givenAnswer(seen, READY);
        owner.post(proposal + "/publish").thenRefused(409, "reason-required").thenBlockedBy("late LATECOMER");
        owner.post(proposal + "/publish", "{'reason': 'Agreed in chat'}").expect(200);
    }

    @Test
    void n9_anAnswerDoesNotCoverABrokenFieldThatItsConsumerTakesUpLater() {
        ApiUser ready = givenSubscriber("ready/ready", "total");
        ApiUser silent = givenSubscriber("silent/silent", "total");
        Instant deadline = now().plus(Duration.ofDays(14));
        String publish =
                givenProposal(v1.version("2.0.0").inPlace().without("total").without("country")) + "/publish";
        givenAnswer(ready, READY);
        advanceDays(1);

        givenReader(ready, "ready", "country");
        subscribe(silent, "silent", "[1]", "total", "country").expect(200);
        assertThat(latestNoticeOf(ready).findings()).map(Finding::path).contains("orders.country");
        givenNoticesReached(ready, silent);
        advanceTo(deadline.minus(TICK));
        owner.post(publish, REASON).expect(409).thenBlockedBy("ready LATECOMER", "silent NOTICE_RUNNING");
        advance(TICK);
        owner.post(publish).thenRefused(409, "reason-required");
        owner.post(publish, REASON).expect(200);
    }

    @Test
    void n2_aReaderThatWasSeenBeforeTheProposalIsNoLatecomerHoweverLateTheEventArrives() {
        ApiUser finance = team("finance");
        Instant seenAt = now();
        advance(TICK);
        givenProposal(v1.renamed(), "hold=true");

        given(seenAt, Actor.SYSTEM, new ReaderSeen(ORDERS_ID, ConsumerId.parse("finance/close"), 1, List.of(), true));

        assertThat(latestNoticeOf(finance).request().latecomer()).isFalse();
    }
}
