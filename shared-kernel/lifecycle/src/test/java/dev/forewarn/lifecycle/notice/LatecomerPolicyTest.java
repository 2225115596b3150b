package dev.forewarn.lifecycle.notice;

import static dev.forewarn.lifecycle.Examples.BILLING;
import static dev.forewarn.lifecycle.Examples.day;
import static dev.forewarn.lifecycle.Examples.notice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Rollout;
import org.junit.jupiter.api.Test;

class LatecomerPolicyTest {
    private final LatecomerPolicy latecomers = new LatecomerPolicy();

    @Test
    void n9_onlyItsOwnDoingMakesAConsumerALatecomer() {
        assertThat(latecomers.isLatecomer(BILLING, LatecomerPolicy.Cause.CONSUMER, null))
                .isTrue();
        assertThat(latecomers.isLatecomer(BILLING, LatecomerPolicy.Cause.OWNER, null))
                .isFalse();
    }

    @Test
    void n9_aConsumerWhoseFirstClockHasNotStartedKeepsItsPlace() {
        assertThat(latecomers.isLatecomer(BILLING, LatecomerPolicy.Cause.CONSUMER, notice().status()))
                .isFalse();
        assertThat(latecomers.isLatecomer(
                        BILLING,
                        LatecomerPolicy.Cause.CONSUMER,
                        notice().servedOn(0).status()))
                .isTrue();
    }

    @Test
    void n9_anEarlierNoticeThatIsStillRunningKeepsItsForce() {
        assertThat(LatecomerPolicy.deadlineKeptFrom(notice().servedOn(0).status(), Rollout.IN_PLACE))
                .isEqualTo(day(14));
        assertThat(LatecomerPolicy.deadlineKeptFrom(
                        notice().servedOn(0).answered(Answer.READY).status(), Rollout.IN_PLACE))
                .isNull();

        NoticeStatus second = notice().latecomer().servedOn(10).firmUntil(14).status();
        assertThat(LatecomerPolicy.protectedUntil(second, day(13))).isEqualTo(day(14));
        assertThat(LatecomerPolicy.protectedUntil(second, day(14))).isNull();
    }

    @Test
    void n2_anOutageMakesNobodyALatecomer() {
        latecomers.noteWasThereFirst(BILLING);

        assertThat(latecomers.isLatecomer(BILLING, LatecomerPolicy.Cause.CONSUMER, null))
                .isFalse();
        assertThat(latecomers.wasMistaken(BILLING, notice().latecomer().status()))
                .isTrue();
    }
}
