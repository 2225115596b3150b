package dev.forewarn.migration.deprecation;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.Terms;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.platform.consumer.Standing;
import dev.forewarn.platform.consumer.Timeline;
import dev.forewarn.platform.consumer.Use;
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
        Set<ConsumerId> vetoes = terms.consent() ? Set.copyOf(deprecation.elders()) : Set.of();

        List<Blocker> blockers =
                new ArrayList<>(timeline.blockersBeforeSunset(Use.consumers(remaining), terms.notice(), now));
        for (Use use : remaining) {
            if (use.declared() && vetoes.contains(use.consumer())) {
                blockers.add(Blocker.consentRequired(use.consumer()));
            } else if (!now.isBefore(timeline.sunset())) {
                Standing standing = deprecation.standings().get(use.consumer());
                blockers.add(afterSunset(use, standing, now));
                Optional.ofNullable(standing)
                        .flatMap(served -> served.unreached(use.consumer()))
                        .ifPresent(blockers::add);
            }
        }
        blockers.addAll(readership.staleSources().blockers());
        return blockers;
    }

    private static Blocker afterSunset(Use use, @Nullable Standing standing, Instant now) {
        ConsumerId consumer = use.consumer();
        if (standing == null || (standing.servedAt() == null && !standing.latecomer())) {
            return Blocker.notServed(consumer, standing == null ? null : standing.earliestDeadline(now));
        }
        Instant noticeEnds = standing.protectedUntil(now);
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
