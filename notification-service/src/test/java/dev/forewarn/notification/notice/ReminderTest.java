package dev.forewarn.notification.notice;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.notification.NotificationFixture;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Reminders to a consumer that is not cleared. */
class ReminderTest extends NotificationFixture {

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void n11_remindersComeAtHalfTimeADayBeforeAndAtTheDeadline() {
        ApiUser silent = team("silent");
        ApiUser cleared = team("cleared");
        Instant start = now();
        givenNotice("silent/job");
        givenNotice("cleared/job");
        answer(cleared, ACKNOWLEDGED);

        List<String> expected = new ArrayList<>();
        for (int day : List.of(7, 13, 14)) {
            Instant due = start.plus(Duration.ofDays(day));
            advanceTo(due.minus(TICK));
            assertThat(inbox(silent, "INFO,ALERT").each("/items", "kind", "servedAt"))
                    .isEqualTo(expected);
            advance(TICK);
            expected.add((day == 14 ? "ALERT " : "INFO ") + due);
        }
        advanceDays(30);
        assertThat(inbox(silent, "INFO,ALERT").each("/items", "kind", "servedAt"))
                .isEqualTo(expected);
        assertThat(titles(cleared, "INFO,ALERT")).isEmpty();
    }

    @Test
    void n11_afterAnOutageOnlyTheLatestReminderIsSent() {
        ApiUser silent = team("silent");
        givenNotice("silent/job");
        advanceDays(20);
        assertThat(inbox(silent, "INFO,ALERT").each("/items", "kind")).containsExactly("ALERT");
    }

    @Test
    void r1_theNoticeOfADeprecationRunsToTheSunsetAndAnAcknowledgementEndsNoReminder() {
        ApiUser billing = team("billing");
        Instant sunset = now().plus(Duration.ofDays(30));
        givenNotice("billing/invoices", DEPRECATION, sunset, false);
        assertThat(inbox(billing, "DEPRECATION").each("/items", "deadline")).containsExactly(sunset.toString());
        answer(billing, ACKNOWLEDGED);

        advanceDays(15);

        assertThat(titles(billing, "INFO")).singleElement().asString().startsWith("Reminder");
    }
}
