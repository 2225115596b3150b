package dev.forewarn.notification.notice;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.NoticeEvent.NoticeAnswered;
import dev.forewarn.events.NoticeEvent.NoticesClosed;
import dev.forewarn.events.NoticeEvent.NoticesReopened;
import dev.forewarn.events.NoticeEvent.Outcome;
import dev.forewarn.events.ReaderEvent.ConsumerReturned;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.notification.NotificationFixture;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who may answer a notice, and with what. */
class AnswerTest extends NotificationFixture {
    private final ApiUser billing = team("billing");

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void n3_onlyTheConsumersOwnTeamAnswers() {
        givenNotice("billing/invoices");
        String answers = notice(billing) + "/answers";

        for (ApiUser stranger : List.of(owner, admin, billing.with("'consumer': 'dunning'"))) {
            stranger.post(answers, "{'answer': 'READY'}").thenRefused(403, "forbidden");
        }
        billing.post(answers, "{'answer': 'ACKNOWLEDGED', 'migrateBy': '2099-03-01'}")
                .expect(200);

        assertThat(thenPublished(NoticeAnswered.class))
                .extracting(NoticeAnswered::answer, NoticeAnswered::migrateBy)
                .containsExactly(ACKNOWLEDGED, Instant.parse("2099-03-01T00:00:00Z"));
    }

    @Test
    void n3_anObjectionNeedsAReasonAndAlertsTheOwnerAndReadyIsFinal() {
        givenNotice("billing/invoices");
        String answers = notice(billing) + "/answers";
        billing.post(answers, "{'answer': 'OBJECTED', 'comment': ' '}").thenRefused(422, "reason-required");
        billing.post(answers, "{'answer': 'OBJECTED', 'comment': 'Year end'}").expect(200);
        assertThat(titles(owner, "ALERT")).containsExactly(billing + "/invoices objects: Year end");
        owner.post("/notices/" + inbox(owner, "ALERT").at("/items/0/id") + "/answers", "{'answer': 'READY'}")
                .thenRefused(409, "takes-no-answer");

        billing.post(answers, "{'answer': 'READY'}").expect(200);
        billing.post(answers, "{'answer': 'READY'}").expect(200);
        billing.post(answers, "{'answer': 'OBJECTED', 'comment': 'On second thought'}")
                .thenRefused(409, "answer-final");
    }

    @Test
    void r3_onlyAnAnswerToADeprecationCanSayThatItsConsumerIsLeaving() {
        String leaving = "{'answer': 'READY', 'leaving': true}";
        NoticeId ofProposal = givenNotice("billing/invoices").notice();
        NoticeId ofDeprecation =
                givenNotice("billing/invoices", DEPRECATION, null, false).notice();

        billing.post("/notices/" + ofProposal + "/answers", leaving).thenRefused(422, "invalid-input");
        billing.post("/notices/" + ofDeprecation + "/answers", leaving).expect(200);

        assertThat(thenPublished(NoticeAnswered.class).leaving()).isTrue();
    }

    @Test
    void n8_aNoticeThatANewOneReplacedTakesNoAnswer() {
        NoticeEvent.Address old = givenNotice("billing/invoices");

        given(new NoticesClosed(ORDERS_ID, PROPOSAL, List.of(old), Outcome.SUPERSEDED));

        billing.post("/notices/" + old.notice() + "/answers", "{'answer': 'READY'}")
                .thenRefused(409, "notice-closed");
    }

    @Test
    void r4_aReopenedNoticeLosesItsReadyAndBothTeamsAreAlerted() {
        NoticeEvent.Address notice = givenNotice("billing/invoices", DEPRECATION, null, false);
        answer(billing, READY);
        given(new NoticesClosed(ORDERS_ID, DEPRECATION, List.of(notice), Outcome.NOT_AFFECTED));

        given(
                new NoticesReopened(ORDERS_ID, DEPRECATION, List.of(notice)),
                new ConsumerReturned(
                        ORDERS_ID, notice.consumer(), 1, null, owner.identity().team(), now()));

        assertThat(billing.get(notice(billing)).at("/answer")).isEqualTo("null");
        for (ApiUser team : List.of(billing, owner)) {
            assertThat(titles(team, "ALERT")).singleElement().asString().contains("said it had moved");
        }
        answer(billing, READY);
        assertThat(published(NoticeAnswered.class)).hasSize(2);
    }

    @Test
    void r5_theNoticeOfAnUnclaimedReaderGoesToTheOwnerWhoCannotAnswerIt() {
        givenNotice("?/job");

        assertThat(owner.get(notice(owner)).at("/unclaimed")).isEqualTo("true");
        owner.post(notice(owner) + "/answers", "{'answer': 'READY'}").thenRefused(403, "forbidden");
    }
}
