package dev.forewarn.lifecycle.gate;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.notice.LatecomerPolicy;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import dev.forewarn.lifecycle.notice.ReachPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * R6: when the owner can retire a major or a field. Before the sunset, nobody may remain, and the announcement must have
 * stood for the notice period. From the sunset on, those who remain can be passed with a written reason.
 *
 * <p>It holds for a retirement, and for a publication in place, which retires what it replaces (N4).
 *
 * @param target how messages name the major or the field
 */
public record RetirementPolicy(Timeline timeline, String target, Instant now) {
    /** The blocker of a consumer that remains. */
    public Blocker blockerOf(Use use) {
        if (timeline.sunsetPassed(now)) {
            return Blocker.of(
                    use.consumer(),
                    Blocker.Reason.STILL_REMAINS,
                    null,
                    (use.declared() ? "still subscribes to " : "still reads ") + target);
        }
        return sunsetAhead(use.consumer(), "remains on " + target);
    }

    /**
     * The same where the consumer's notice of the deprecation is known: a written reason passes it only once it has had its
     * full notice period, unless it is a latecomer (N9).
     *
     * @param status null if no notice has been asked for yet
     */
    public List<Blocker> blockersOf(Use use, @Nullable NoticeStatus status) {
        ConsumerId consumer = use.consumer();
        if (!timeline.sunsetPassed(now)) {
            return List.of(sunsetAhead(consumer, "remains"));
        }
        if (status == null) {
            return List.of(Blocker.notServed(consumer, null));
        }
        if (status.servedAt() == null && !status.latecomer()) {
            return List.of(Blocker.notServed(consumer, status.earliestDeadline(now)));
        }
        Instant ends = LatecomerPolicy.protectedUntil(status, now);
        Blocker own = ends == null
                ? blockerOf(use)
                : Blocker.of(
                        consumer,
                        Blocker.Reason.NOTICE_RUNNING,
                        ends,
                        "remains, and its notice ends " + Wording.of(ends));
        return Stream.concat(Stream.of(own), ReachPolicy.blocker(consumer, status).stream())
                .toList();
    }

    /** Where nobody is known to remain, a consumer that nobody knows of still gets the notice period to hear of the end. */
    public List<Blocker> blockersWithNobodyRemaining(Duration notice) {
        Instant until = Collections.min(List.of(timeline.announcedAt().plus(notice), timeline.sunset()));
        return now.isBefore(until)
                ? List.of(Blocker.general(
                        Blocker.Reason.ANNOUNCEMENT_TOO_RECENT,
                        until,
                        "nobody remains, but the announcement must stand until " + Wording.of(until)))
                : List.of();
    }

    public Blocker sunsetAhead(ConsumerId consumer, String why) {
        return Blocker.of(
                consumer,
                Blocker.Reason.SUNSET_AHEAD,
                timeline.sunset(),
                why + ", and the sunset is on " + Wording.of(timeline.sunset()));
    }
}
