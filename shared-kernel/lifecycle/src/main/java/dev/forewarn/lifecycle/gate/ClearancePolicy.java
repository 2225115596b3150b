package dev.forewarn.lifecycle.gate;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.notice.LatecomerPolicy;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import dev.forewarn.lifecycle.notice.ReachPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** N5: the owner can publish once every affected consumer is cleared: by its answer, by its deadline, or by leaving. */
public record ClearancePolicy(@Nullable Rollout rollout, Set<ConsumerId> vetoHolders, Instant now) {
    public boolean cleared(ConsumerId consumer, NoticeStatus status) {
        return status.left()
                || status.clearedByAnswer(rollout)
                || (!holdsVeto(consumer) && status.reached() && status.deadlinePassed(now));
    }

    /** What an affected consumer with a notice puts in the way of the publication. */
    public List<Blocker> blockersOf(ConsumerId consumer, NoticeStatus status) {
        return Stream.concat(blockerOf(consumer, status).stream(), ReachPolicy.blocker(consumer, status).stream())
                .toList();
    }

    /** The blocker of an affected consumer whose notice has not been asked for yet, as in a dry run. */
    public Blocker blockerBeforeNotice(ConsumerId consumer, Duration period) {
        return holdsVeto(consumer) ? ConsentPolicy.blocker(consumer) : Blocker.notServed(consumer, now.plus(period));
    }

    private Optional<Blocker> blockerOf(ConsumerId consumer, NoticeStatus status) {
        if (status.clearedByAnswer(rollout)) {
            return Optional.empty();
        }
        if (holdsVeto(consumer)) {
            return Optional.of(ConsentPolicy.blocker(consumer));
        }
        if (status.deadlinePassed(now)) {
            return ObjectionPolicy.blockerAfterDeadline(consumer, status);
        }
        // A latecomer is protected only by an earlier notice (N9).
        Instant until = LatecomerPolicy.protectedUntil(status, now);
        if (until == null) {
            return Optional.of(LatecomerPolicy.blocker(consumer, status, now));
        }
        if (status.servedAt() == null) {
            return Optional.of(Blocker.notServed(consumer, until));
        }
        String answer =
                status.answer() == null ? "no answer" : status.answer().name().toLowerCase(Locale.ROOT);
        return Optional.of(Blocker.of(
                consumer, Blocker.Reason.NOTICE_RUNNING, until, answer + ", notice ends " + Wording.of(until)));
    }

    private boolean holdsVeto(ConsumerId consumer) {
        return vetoHolders.contains(consumer);
    }
}
