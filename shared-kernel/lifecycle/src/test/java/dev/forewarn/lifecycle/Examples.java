package dev.forewarn.lifecycle;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Consumers, days and notices for the tests of the policies. */
public final class Examples {
    public static final ConsumerId BILLING = new ConsumerId(new TeamId("billing"), "invoices");
    public static final ConsumerId UNCLAIMED = new ConsumerId(null, "etl_user");
    public static final Duration NOTICE = Duration.ofDays(14);

    private Examples() {}

    public static Instant day(int number) {
        return Instant.parse("2031-01-01T09:00:00Z").plus(Duration.ofDays(number));
    }

    public static Instant justBefore(Instant time) {
        return time.minusMillis(1);
    }

    /** A notice of 14 days that has been asked for, and is not in its inbox yet. */
    public static Notice notice() {
        return new Notice();
    }

    public static List<Blocker.Reason> reasons(List<Blocker> blockers) {
        return blockers.stream().map(Blocker::reason).toList();
    }

    /** Builds a {@link NoticeStatus}. */
    public static final class Notice {
        private boolean latecomer;
        private boolean reached;
        private Instant firmUntil;
        private Instant servedAt;
        private NoticeStatus.Reply reply;
        private NoticeEvent.Outcome outcome;

        public Notice servedOn(int day) {
            servedAt = day(day);
            return this;
        }

        public Notice reached() {
            reached = true;
            return this;
        }

        public Notice answered(Answer answer) {
            reply = new NoticeStatus.Reply(answer, "month end", null);
            return reached();
        }

        public Notice latecomer() {
            latecomer = true;
            return this;
        }

        public Notice firmUntil(int day) {
            firmUntil = day(day);
            return this;
        }

        public Notice left() {
            outcome = NoticeEvent.Outcome.NOT_AFFECTED;
            return this;
        }

        public NoticeStatus status() {
            Instant deadline = servedAt == null ? null : servedAt.plus(NOTICE);
            return new NoticeStatus(
                    NoticeId.causedBy("example"),
                    NOTICE,
                    latecomer,
                    firmUntil,
                    servedAt,
                    deadline,
                    reply,
                    outcome,
                    reached,
                    null);
        }
    }
}
