package dev.forewarn.migration.deprecation;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.Terms;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.gate.Timeline;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import dev.forewarn.migration.readership.Readership;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What stands between a deprecation and its retirement, as a function of state and time. */
final class RetirementGate {
    private RetirementGate() {}

    static List<Blocker> blockers(Readership readership, Deprecation deprecation, Instant now) {
        List<Use> remaining = readership.remaining(deprecation.target());
        Timeline timeline = deprecation.timeline();
        Terms terms = deprecation.announced().terms();
        Set<ConsumerId> vetoes = terms.consent() ? Set.copyOf(deprecation.priorSubscribers()) : Set.of();

        List<Blocker> blockers =
                new ArrayList<>(timeline.blockersBeforeSunset(Use.consumers(remaining), terms.notice(), now));
        for (Use use : remaining) {
            if (use.declared() && vetoes.contains(use.consumer())) {
                blockers.add(Blocker.consentRequired(use.consumer()));
            } else if (!now.isBefore(timeline.sunset())) {
                NoticeStatus status = deprecation.statuses().get(use.consumer());
                blockers.add(afterSunset(use, status, now));
                Optional.ofNullable(status)
                        .flatMap(served -> served.unreached(use.consumer()))
                        .ifPresent(blockers::add);
            }
        }
        if (now.isBefore(timeline.sunset())) {
            blockers.addAll(dormantThatAnswered(readership, deprecation));
        }
        blockers.addAll(readership.staleSources().blockers());
        return blockers;
    }

    /** N13: a reader that has said it is not ready keeps the sunset that it was given, though its reads have lapsed. */
    private static List<Blocker> dormantThatAnswered(Readership readership, Deprecation deprecation) {
        Instant sunset = deprecation.timeline().sunset();
        return readership.dormant(deprecation.target()).stream()
                .map(DormantReader::id)
                .filter(reader -> Optional.ofNullable(deprecation.statuses().get(reader))
                        .map(NoticeStatus::answer)
                        .filter(answer -> answer != Answer.READY)
                        .isPresent())
                .map(reader -> Blocker.of(
                        reader,
                        Blocker.Reason.SUNSET_AHEAD,
                        sunset,
                        "is dormant and has not said that it is ready, and the sunset is on " + Wording.of(sunset)))
                .toList();
    }

    private static Blocker afterSunset(Use use, @Nullable NoticeStatus status, Instant now) {
        ConsumerId consumer = use.consumer();
        if (status == null || (status.servedAt() == null && !status.latecomer())) {
            return Blocker.notServed(consumer, status == null ? null : status.earliestDeadline(now));
        }
        Instant noticeEnds = status.protectedUntil(now);
        if (noticeEnds != null) {
            return Blocker.of(
                    consumer,
                    Blocker.Reason.NOTICE_RUNNING,
                    noticeEnds,
                    "remains, and its notice ends " + Wording.of(noticeEnds));
        }
        return Blocker.of(
                consumer,
                Blocker.Reason.STILL_REMAINS,
                null,
                use.declared() ? "still subscribes to it" : "still reads it");
    }
}
