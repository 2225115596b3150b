package dev.forewarn.notification.notice;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import java.time.Duration;
import java.time.Instant;

/** N11: a consumer that is not cleared is reminded at half time and a day before its deadline, and alerted when that passes. */
public enum Reminder {
    HALF_TIME,
    /** Stored in events under this name, whatever its distance from the deadline. */
    LAST_DAY,
    OVERDUE;

    Instant dueAt(Instant servedAt, Instant deadline) {
        return switch (this) {
            case HALF_TIME ->
                servedAt.plusMillis(Duration.between(servedAt, deadline).toMillis() / 2);
            case LAST_DAY -> deadline.minus(Duration.ofDays(1));
            case OVERDUE -> deadline;
        };
    }

    NoticeContent about(NoticeContent notice, ConsumerId consumer, Instant deadline) {
        String title = this == OVERDUE
                ? "The notice to %s ended on %s, and it is not ready: %s"
                : "Reminder: the notice to %s ends on %s: %s";
        return NoticeContent.of(
                        this == OVERDUE ? NoticeKind.ALERT : NoticeKind.INFO,
                        notice.contract(),
                        notice.cause(),
                        title.formatted(consumer.shown(), Wording.of(deadline), notice.title()))
                .at(this == OVERDUE ? NoticeSeverity.CRITICAL : NoticeSeverity.WARNING);
    }
}
