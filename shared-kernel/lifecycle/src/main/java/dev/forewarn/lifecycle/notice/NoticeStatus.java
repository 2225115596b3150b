package dev.forewarn.lifecycle.notice;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Answer;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.lifecycle.Instants;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The state of one consumer's notice of a proposal or a deprecation.
 *
 * @param period the least time from serving to the deadline
 * @param firmUntil for a latecomer, the deadline of an earlier notice that no reason can cut short
 * @param servedAt none until the notice is in its team's inbox
 * @param notBefore the deadline, once it is served; until then the earliest that it can be, if one was set
 * @param outcome none while the notice is open
 * @param reached whether a channel delivered the notice, or its team was shown it or answered it
 * @param promised the date that it gave to an earlier notice of the same change
 */
public record NoticeStatus(
        NoticeId notice,
        Duration period,
        boolean latecomer,
        @Nullable Instant firmUntil,
        @Nullable Instant servedAt,
        @Nullable Instant notBefore,
        @Nullable Reply reply,
        NoticeEvent.@Nullable Outcome outcome,
        boolean reached,
        @Nullable Instant promised) {

    public record Reply(
            Answer answer,
            @Nullable String comment,
            @Nullable Instant migrateBy) {}

    /** @param earlier the status of the notice that this one replaces */
    static NoticeStatus requested(
            NoticeEvent.Request request, @Nullable NoticeStatus earlier, @Nullable Rollout rollout) {

        return new NoticeStatus(
                request.notice(),
                request.period(),
                request.latecomer(),
                LatecomerPolicy.deadlineKeptFrom(earlier, rollout),
                null,
                request.notBefore(),
                null,
                null,
                false,
                request.migrateBy());
    }

    /** @param rollout null for a deprecation */
    public boolean clearedByAnswer(@Nullable Rollout rollout) {
        return reply != null && reply.answer().clears(rollout);
    }

    public boolean deadlinePassed(Instant now) {
        Instant deadline = deadline();
        return deadline != null && !now.isBefore(deadline);
    }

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
        return reply == null ? promised : reply.migrateBy();
    }

    /** None while its clock has not started. */
    public @Nullable Instant deadline() {
        return servedAt == null ? null : notBefore;
    }

    /** The deadline, or the one that it would get if the notice were served now. */
    public Instant earliestDeadline(Instant now) {
        return NoticeClockPolicy.deadline(requireNonNullElse(servedAt, now), period, notBefore);
    }

    NoticeStatus served(Instant at, Instant deadline) {
        return new NoticeStatus(
                notice,
                period,
                latecomer,
                firmUntil,
                at,
                Instants.later(notBefore, deadline),
                reply,
                outcome,
                reached,
                promised);
    }

    NoticeStatus extended(Instant deadline) {
        return new NoticeStatus(
                notice,
                period,
                latecomer,
                firmUntil,
                servedAt,
                Instants.later(notBefore, deadline),
                reply,
                outcome,
                reached,
                promised);
    }

    NoticeStatus with(@Nullable Reply newReply, NoticeEvent.@Nullable Outcome newOutcome) {
        return new NoticeStatus(
                notice,
                period,
                latecomer,
                firmUntil,
                servedAt,
                notBefore,
                newReply,
                newOutcome,
                reached || newReply != null,
                promised);
    }

    NoticeStatus withReached(boolean isReached) {
        return new NoticeStatus(
                notice, period, latecomer, firmUntil, servedAt, notBefore, reply, outcome, isReached, promised);
    }
}
