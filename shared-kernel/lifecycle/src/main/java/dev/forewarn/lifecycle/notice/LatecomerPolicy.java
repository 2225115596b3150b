package dev.forewarn.lifecycle.notice;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import java.time.Instant;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * N9: a consumer that becomes affected by its own doing, while a proposal or a deprecation is open, is a latecomer. It
 * gets a notice and moves no date: the owner can pass it with a written reason.
 */
public final class LatecomerPolicy {
    /** Whose doing it is that a consumer needs a notice now. */
    public enum Cause {
        /** The owner opened or changed the proposal or the deprecation. */
        OWNER,
        /** The consumer subscribed, was first seen, took up another field, or was claimed. */
        CONSUMER
    }

    /** Consumers that were there first, though this service heard of them late. An outage makes nobody a latecomer (N2). */
    private final TreeSet<ConsumerId> heardOfLate = new TreeSet<>();

    /** @param earlier the status of the notice that the new one replaces */
    boolean isLatecomer(ConsumerId consumer, Cause cause, @Nullable NoticeStatus earlier) {
        boolean awaitsFirstNotice = earlier != null && !earlier.latecomer() && earlier.servedAt() == null;
        return cause == Cause.CONSUMER && !heardOfLate.contains(consumer) && !awaitsFirstNotice;
    }

    /** Whether a consumer got a latecomer's notice, and has turned out to have been there first. */
    boolean wasMistaken(ConsumerId consumer, NoticeStatus status) {
        return status.latecomer() && heardOfLate.contains(consumer);
    }

    void noteWasThereFirst(ConsumerId consumer) {
        heardOfLate.add(consumer);
    }

    void noteNoticeRequested(ConsumerId consumer) {
        heardOfLate.remove(consumer);
    }

    /** The deadline of an earlier notice that keeps its force when a latecomer's notice replaces it. Null if there is none. */
    static @Nullable Instant deadlineKeptFrom(@Nullable NoticeStatus earlier, @Nullable Rollout rollout) {
        if (earlier == null || earlier.clearedByAnswer(rollout)) {
            return null;
        }
        return earlier.latecomer() ? earlier.firmUntil() : earlier.deadline();
    }

    /** Until when a notice holds the owner up, even with a written reason. Null if it does not, or no longer does. */
    public static @Nullable Instant protectedUntil(NoticeStatus status, Instant now) {
        Instant until = status.latecomer() ? status.firmUntil() : status.earliestDeadline(now);
        boolean awaitsService = !status.latecomer() && status.servedAt() == null;
        return until != null && (awaitsService || now.isBefore(until)) ? until : null;
    }

    public static Blocker blocker(ConsumerId consumer, NoticeStatus status, Instant now) {
        Instant ends = status.earliestDeadline(now);
        return Blocker.of(consumer, Blocker.Reason.LATECOMER, ends, "came late; its notice ends " + Wording.of(ends));
    }
}
