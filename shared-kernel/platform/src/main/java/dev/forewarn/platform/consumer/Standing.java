package dev.forewarn.platform.consumer;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Answer;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.id.NoticeId;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where one consumer stands with its notice.
 *
 * @param period the least time from serving to the deadline
 * @param servedAt none until the notice is in its team's inbox
 * @param notBefore the deadline, once it is served; until then the earliest that it can be, if one was set
 * @param outcome none while the notice is open
 */
public record Standing(
        NoticeId notice,
        Duration period,
        boolean latecomer,
        @Nullable Instant servedAt,
        @Nullable Instant notBefore,
        @Nullable Reply reply,
        NoticeEvent.@Nullable Outcome outcome) {

    public record Reply(
            Answer answer,
            @Nullable String comment,
            @Nullable Instant migrateBy) {}

    public boolean open() {
        return outcome == null;
    }

    /** Whether the consumer left, or the change no longer touches it. */
    public boolean left() {
        return outcome == NoticeEvent.Outcome.NOT_AFFECTED;
    }

    public @Nullable Answer answer() {
        return reply == null ? null : reply.answer();
    }

    public @Nullable String comment() {
        return reply == null ? null : reply.comment();
    }

    public @Nullable Instant migrateBy() {
        return reply == null ? null : reply.migrateBy();
    }

    /** None while its clock has not started. */
    public @Nullable Instant deadline() {
        return servedAt == null ? null : notBefore;
    }

    /** The deadline, or the one that it would get if the notice were served now. */
    public Instant earliestDeadline(Instant now) {
        return later(notBefore, requireNonNullElse(servedAt, now).plus(period));
    }

    Standing served(Instant at, Instant deadline) {
        return new Standing(notice, period, latecomer, at, later(notBefore, deadline), reply, outcome);
    }

    Standing extended(Instant deadline) {
        return new Standing(notice, period, latecomer, servedAt, later(notBefore, deadline), reply, outcome);
    }

    Standing with(@Nullable Reply newReply, NoticeEvent.@Nullable Outcome newOutcome) {
        return new Standing(notice, period, latecomer, servedAt, notBefore, newReply, newOutcome);
    }

    public static Instant later(@Nullable Instant one, Instant other) {
        return one != null && one.isAfter(other) ? one : other;
    }
}
