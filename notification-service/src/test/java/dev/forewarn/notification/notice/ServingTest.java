package dev.forewarn.notification.notice;

import static dev.forewarn.fixture.testing.Events.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.NoticeEvent.DeadlinesExtended;
import dev.forewarn.events.NoticeEvent.NoticeReached;
import dev.forewarn.events.NoticeEvent.NoticeServed;
import dev.forewarn.events.NoticeEvent.NoticesClosed;
import dev.forewarn.events.NoticeEvent.NoticesReaddressed;
import dev.forewarn.events.NoticeEvent.NoticesRequested;
import dev.forewarn.events.NoticeEvent.Outcome;
import dev.forewarn.events.ProposalEvent.ProposalWithdrawn;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.notification.NotificationFixture;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When a notice starts and ends, and when it has reached its team. */
class ServingTest extends NotificationFixture {
    private final ApiUser billing = team("billing");

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void n2_aClockStartsWhenTheNoticeIsInTheInboxHoweverOldItsRequestIs() {
        Instant asked = now();
        advanceDays(20);

        given(asked, Actor.SYSTEM, event(NoticesRequested.class, """
'cause': 'p-1', 'owner': 'checkout', 'title': 'orders changes', 'findings': %s,
'requests': [{'notice': 'n-1', 'consumer': 'billing/invoices', 'period': 'P14D', 'findings': [0]}]
""", List.of(RENAME)));

        assertThat(thenPublished(NoticeServed.class))
                .extracting(NoticeServed::servedAt, NoticeServed::deadline)
                .containsExactly(now(), now().plus(NOTICE));
        assertThat(inbox(billing, "PROPOSAL,INFO").each("/items", "kind", "findings/0/rule"))
                .containsExactly("PROPOSAL field-renamed");
    }

    @Test
    void n7_anExtensionMovesTheDeadline() {
        NoticeEvent.Address notice = givenNotice("billing/invoices");
        Instant extended = now().plus(Duration.ofDays(44));

        given(new DeadlinesExtended(
                ORDERS_ID,
                PROPOSAL,
                List.of(new NoticeEvent.Extension(notice.notice(), notice.consumer(), extended)),
                null));

        assertThat(billing.get(notice(billing)).instant("/deadline")).isEqualTo(extended);
    }

    @Test
    void n7_aWithdrawalClosesTheNoticeAndEndsItsReminders() {
        NoticeEvent.Address notice = givenNotice("billing/invoices");

        given(
                new NoticesClosed(ORDERS_ID, PROPOSAL, List.of(notice), Outcome.WITHDRAWN),
                new ProposalWithdrawn(
                        ORDERS_ID,
                        PROPOSAL,
                        owner.identity().team(),
                        "2.0.0",
                        List.of(notice.consumer()),
                        "Not needed",
                        null));

        billing.post("/notices/" + notice.notice() + "/answers", "{'answer': 'READY'}")
                .thenRefused(409, "notice-closed");
        advanceDays(14);
        assertThat(titles(billing, "INFO,ALERT")).singleElement().asString().contains("withdrawn");
    }

    @Test
    void r2_aCancellationShowsOnTheNotice() {
        NoticeEvent.Address notice = givenNotice("billing/invoices", DEPRECATION, null, false);

        given(new NoticesClosed(ORDERS_ID, DEPRECATION, List.of(notice), Outcome.CANCELLED));

        assertThat(inbox(billing, "DEPRECATION").each("/items", "outcome")).containsExactly("CANCELLED");
    }

    @Test
    void n9_aNoticeSaysThatItsConsumerCameLate() {
        givenNotice("billing/invoices", PROPOSAL, null, true);

        assertThat(billing.get(notice(billing)).at("/latecomer")).isEqualTo("true");
    }

    @Test
    void n12_onlyBeingShownToItsOwnTeamReachesIt() {
        String notice = "/notices/" + givenNotice("billing/invoices").notice();

        for (ApiUser other :
                List.of(owner, admin, billing.with("'consumer': 'refunds'"), billing.with("'production': false"))) {
            other.get(notice).expect(200);
        }
        owner.get("/notices?team=billing").expect(200);
        assertThat(billing.get("/notices/unanswered").at("/count")).isEqualTo("1");
        assertThat(published(NoticeReached.class)).isEmpty();

        assertThat(billing.get("/notices").instant("/items/0/reachedAt")).isEqualTo(now());
        assertThat(thenPublished(NoticeReached.class).delivered()).isFalse();
    }

    @Test
    void n12_anUnclaimedReaderIsNeverReachedThoughTheOwnerSeesItsNotice() {
        givenNotice("?/job");

        owner.get(notice(owner)).expect(200);

        assertThat(published(NoticeReached.class)).isEmpty();
    }

    @Test
    void n12_aNewTeamIsReachedAgain() {
        NoticeId notice = givenNotice("billing/invoices").notice();
        showNotices(billing);
        ApiUser finance = team("finance");
        given(new NoticesReaddressed(
                ORDERS_ID,
                PROPOSAL,
                owner.identity().team(),
                List.of(new NoticeEvent.Address(notice, ConsumerId.parse("finance/invoices")))));

        showNotices(finance);

        assertThat(published(NoticeReached.class))
                .map(reached -> reached.consumer().toString())
                .containsExactly("billing/invoices", "finance/invoices");
    }
}
