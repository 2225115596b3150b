package dev.forewarn.lifecycle.gate;

import static dev.forewarn.events.Blocker.Reason.ANNOUNCEMENT_TOO_RECENT;
import static dev.forewarn.events.Blocker.Reason.NOTICE_NOT_SERVED;
import static dev.forewarn.events.Blocker.Reason.NOTICE_RUNNING;
import static dev.forewarn.events.Blocker.Reason.SOURCE_STALE;
import static dev.forewarn.events.Blocker.Reason.STILL_REMAINS;
import static dev.forewarn.events.Blocker.Reason.SUNSET_AHEAD;
import static dev.forewarn.lifecycle.Examples.BILLING;
import static dev.forewarn.lifecycle.Examples.NOTICE;
import static dev.forewarn.lifecycle.Examples.day;
import static dev.forewarn.lifecycle.Examples.justBefore;
import static dev.forewarn.lifecycle.Examples.notice;
import static dev.forewarn.lifecycle.Examples.reasons;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RetirementPolicyTest {
    private static final Use SUBSCRIBER = new Use(BILLING, true, null);

    @Test
    void r6_withNobodyRemainingTheAnnouncementStandsForTheNoticePeriod() {
        assertThat(reasons(at(justBefore(day(14))).blockersWithNobodyRemaining(NOTICE)))
                .containsExactly(ANNOUNCEMENT_TOO_RECENT);
        assertThat(at(day(14)).blockersWithNobodyRemaining(NOTICE)).isEmpty();
    }

    @Test
    void r6_whoeverRemainsKeepsTheSunsetAndThenTakesAReason() {
        NoticeStatus status = notice().servedOn(0).reached().status();

        assertThat(reasons(at(justBefore(day(90))).blockersOf(SUBSCRIBER, status)))
                .containsExactly(SUNSET_AHEAD);
        assertThat(reasons(at(day(90)).blockersOf(SUBSCRIBER, status))).containsExactly(STILL_REMAINS);
    }

    @Test
    void r6_aNoticeThatWasServedLateRunsItsFullPeriodPastTheSunset() {
        assertThat(reasons(at(day(90))
                        .blockersOf(SUBSCRIBER, notice().servedOn(80).reached().status())))
                .containsExactly(NOTICE_RUNNING);
        assertThat(reasons(at(day(90)).blockersOf(SUBSCRIBER, notice().status())))
                .containsExactly(NOTICE_NOT_SERVED);
        assertThat(reasons(at(day(90)).blockersOf(SUBSCRIBER, null))).containsExactly(NOTICE_NOT_SERVED);
    }

    @Test
    void r6_aLatecomerDoesNotMoveTheSunset() {
        assertThat(reasons(at(day(90))
                        .blockersOf(
                                SUBSCRIBER,
                                notice().latecomer().servedOn(80).reached().status())))
                .containsExactly(STILL_REMAINS);
    }

    @Test
    void r7_aSilentSourceTakesAReasonUntilItReportsAgain() {
        StaleSourcePolicy sources = new StaleSourcePolicy();
        sources.add("warehouse", day(0));

        assertThat(reasons(sources.blockers())).containsExactly(SOURCE_STALE);
        assertThat(GateRequest.PLAIN.passes(sources.blockers())).isFalse();
        assertThat(new GateRequest("it was switched off", false).passes(sources.blockers()))
                .isTrue();

        sources.remove("warehouse");
        assertThat(sources.blockers()).isEmpty();
    }

    /** Announced on day 0, with its sunset on day 90. */
    private static RetirementPolicy at(Instant now) {
        return new RetirementPolicy(new Timeline(day(0), day(90)), "it", now);
    }
}
