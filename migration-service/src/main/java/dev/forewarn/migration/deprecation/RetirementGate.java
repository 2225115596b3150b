package dev.forewarn.migration.deprecation;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.Terms;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.gate.ConsentPolicy;
import dev.forewarn.lifecycle.gate.RetirementPolicy;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import dev.forewarn.migration.readership.Readership;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What stands between a deprecation and its retirement, as a function of state and time. The real call, the status and the
 * automatic retirement all ask this gate.
 */
record RetirementGate(Readership readership, Deprecation deprecation, Instant now) {
    /** @param lag the blockers for services that this one has not caught up with (P11) */
    List<Blocker> blockers(List<Blocker> lag) {
        List<Use> remaining = readership.remaining(deprecation.target());
        Terms terms = deprecation.announced().terms();
        boolean sunsetPassed = deprecation.timeline().sunsetPassed(now);
        RetirementPolicy retirement = new RetirementPolicy(deprecation.timeline(), "it", now);
        Set<ConsumerId> vetoHolders = ConsentPolicy.vetoHolders(terms, deprecation.priorSubscribers(), remaining);

        List<Blocker> blockers = new ArrayList<>(
                remaining.isEmpty() ? retirement.blockersWithNobodyRemaining(terms.notice()) : List.of());
        for (Use use : remaining) {
            boolean veto = vetoHolders.contains(use.consumer());
            if (!veto || !sunsetPassed) {
                blockers.addAll(
                        retirement.blockersOf(use, deprecation.statuses().get(use.consumer())));
            }
            if (veto) {
                blockers.add(ConsentPolicy.blocker(use.consumer()));
            }
        }
        if (!sunsetPassed) {
            dormantAndNotReady()
                    .forEach(reader -> blockers.add(
                            retirement.sunsetAhead(reader, "is dormant and has not said that it is ready")));
        }
        blockers.addAll(readership.staleSources().blockers());
        blockers.addAll(lag);
        return blockers;
    }

    /** A reader that has said it is not ready keeps the sunset that it was given, though its reads have lapsed (N13). */
    private Stream<ConsumerId> dormantAndNotReady() {
        return readership.dormant(deprecation.target()).stream()
                .map(DormantReader::id)
                .filter(reader -> {
                    NoticeStatus status = deprecation.statuses().get(reader);
                    return status != null && status.answer() != null && status.answer() != Answer.READY;
                });
    }
}
