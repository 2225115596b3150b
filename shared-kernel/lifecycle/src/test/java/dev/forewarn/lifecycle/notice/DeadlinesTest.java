package dev.forewarn.lifecycle.notice;

import static dev.forewarn.lifecycle.Examples.BILLING;
import static dev.forewarn.lifecycle.Examples.NOTICE;
import static dev.forewarn.lifecycle.Examples.UNCLAIMED;
import static dev.forewarn.lifecycle.Examples.day;
import static dev.forewarn.lifecycle.Examples.notice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.id.ConsumerId;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeadlinesTest {
    private final Map<ConsumerId, NoticeStatus> statuses = Map.of(
            BILLING,
            notice().servedOn(0).status(),
            UNCLAIMED,
            notice().servedOn(10).status());

    @Test
    void n2_theClockStartsWhenTheNoticeIsServedAndEndsNoSoonerThanTheSunset() {
        assertThat(NoticeClockPolicy.deadline(day(3), NOTICE, null)).isEqualTo(day(17));
        assertThat(NoticeClockPolicy.deadline(day(3), NOTICE, day(90))).isEqualTo(day(90));
        assertThat(NoticeClockPolicy.deadline(day(85), NOTICE, day(90))).isEqualTo(day(99));
    }

    @Test
    void n7_anExtensionMovesOnlyTheDeadlinesThatLieBeforeIt() {
        assertThat(ExtensionPolicy.extensions(statuses, consumer -> true, deadline -> day(20), day(11)))
                .extracting(NoticeEvent.Extension::consumer)
                .containsExactly(BILLING);
        assertThat(ExtensionPolicy.extensions(statuses, consumer -> true, deadline -> day(14), day(11)))
                .isEmpty();
    }

    @Test
    void n7_aNewNoticeEndsNoSoonerThanTheOneThatItReplaces() {
        assertThat(ExtensionPolicy.notBefore(null, statuses.get(UNCLAIMED))).isEqualTo(day(24));
    }
}
