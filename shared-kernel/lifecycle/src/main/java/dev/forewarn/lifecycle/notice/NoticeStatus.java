package dev.forewarn.lifecycle.notice;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.NoticeId;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where one consumer stands with its notice.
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

    /** @param earlier the standing that this one takes the place of */
    static NoticeStatus requested(
            NoticeEvent.Request request, @Nullable NoticeStatus earlier, @Nullable Rollout rollout) {
        Instant firmUntil = null;
        if (earlier != null && (earlier.reply == null || !earlier.reply.answer().clears(rollout))) {
            firmUntil = earlier.latecomer ? earlier.firmUntil : earlier.deadline();
        }
        return new NoticeStatus(
                request.notice(),
                request.period(),
                request.latecomer(),
                firmUntil,
                null,
                request.notBefore(),
                null,
                null,
                false,
                request.migrateBy());
    }

    /** Until when its notice holds against a written reason. None where it does not, or no longer does. */
    public @Nullable Instant protectedUntil(Instant now) {
        if (latecomer) {
            return firmUntil != null && now.isBefore(firmUntil) ? firmUntil : null;
        }
        return servedAt == null || now.isBefore(earliestDeadline(now)) ? earliestDeadline(now) : null;
    }

    /** N12: the blocker of a consumer whose notice is served, and has come to nobody's attention. */
    public Optional<Blocker> unreached(ConsumerId consumer) {
        return servedAt == null || reached ? Optional.empty() : Optional.of(Blocker.unreached(consumer));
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
        return later(notBefore, requireNonNullElse(servedAt, now).plus(period));
    }

    NoticeStatus served(Instant at, Instant deadline) {
        return new NoticeStatus(
                notice,
                period,
                latecomer,
                firmUntil,
                at,
                later(notBefore, deadline),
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
                later(notBefore, deadline),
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

    public static Instant later(@Nullable Instant one, Instant other) {
        return one != null && one.isAfter(other) ? one : other;
    }
}
