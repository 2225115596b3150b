package dev.forewarn.registry.proposal;

import dev.forewarn.engine.model.FieldPath;
import dev.forewarn.events.Answer;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.platform.consumer.NoticeGiver;
import dev.forewarn.platform.consumer.Standing;
import dev.forewarn.platform.consumer.Use;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Ending;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What stands between a proposal and its publication, as a function of state and time.
 *
 * @param elders who had a subscription before the proposal
 */
record PublicationGate(Draft draft, Set<ConsumerId> elders, Instant now) {

    /** @param proposal none where it is not opened yet */
    static List<Blocker> blockers(Contract contract, Review review, @Nullable Proposal proposal, Instant now) {
        if (!review.draft().newMajor()) {
            return List.of();
        }
        Set<ConsumerId> elders = new HashSet<>(proposal == null ? review.subscribers() : proposal.elders());
        elders.retainAll(Set.copyOf(review.subscribers()));
        PublicationGate gate = new PublicationGate(review.draft(), elders, now);
        List<Blocker> blockers = new ArrayList<>();
        for (NoticeGiver.Affected affected : review.affected()) {
            ConsumerId consumer = affected.consumer();
            Standing standing = proposal == null || proposal.needsNewNotice(review.subject(), affected)
                    ? null
                    : proposal.standings().get(consumer);
            if (standing == null) {
                blockers.add(
                        gate.beforeNotice(consumer, review.subject().periods().apply(consumer)));
            } else {
                gate.blockerOf(consumer, standing).ifPresent(blockers::add);
                standing.unreached(consumer).ifPresent(blockers::add);
            }
            if (standing == null || standing.answer() != Answer.READY) {
                blockers.addAll(gate.fieldSunsets(review, affected));
            }
        }
        if (review.draft().rollout() == Rollout.IN_PLACE && review.baseline().live()) {
            blockers.addAll(gate.asRetirement(review));
            blockers.addAll(contract.staleSources().blockers());
        }
        return blockers;
    }

    /**
     * Whether the consumer's answer, its deadline or its leaving has cleared it. An objection is no veto, and
     * time clears only one that was reached.
     */
    boolean cleared(ConsumerId consumer, Standing standing) {
        return standing.left()
                || clearedByAnswer(standing)
                || (!holdsVeto(consumer) && standing.reached() && deadlinePassed(standing));
    }

    private Optional<Blocker> blockerOf(ConsumerId consumer, Standing standing) {
        if (clearedByAnswer(standing)) {
            return Optional.empty();
        }
        if (holdsVeto(consumer)) {
            return Optional.of(Blocker.consentRequired(consumer));
        }
        if (deadlinePassed(standing)) {
            return Optional.ofNullable(standing.reply())
                    .filter(reply -> reply.answer() == Answer.OBJECTED)
                    .map(reply -> Blocker.of(consumer, Blocker.Reason.OBJECTED, null, "objected: " + reply.comment()));
        }
        Instant until = standing.protectedUntil(now);
        if (until == null) {
            Instant ends = standing.earliestDeadline(now);
            return Optional.of(Blocker.of(
                    consumer, Blocker.Reason.LATECOMER, ends, "came late; its notice ends " + Wording.of(ends)));
        }
        if (standing.servedAt() == null) {
            return Optional.of(Blocker.notServed(consumer, until));
        }
        String answer = standing.answer() == null
                ? "no answer"
                : standing.answer().name().toLowerCase(Locale.ROOT);
        return Optional.of(Blocker.of(
                consumer, Blocker.Reason.NOTICE_RUNNING, until, answer + ", notice ends " + Wording.of(until)));
    }

    private Blocker beforeNotice(ConsumerId consumer, Duration period) {
        return holdsVeto(consumer) ? Blocker.consentRequired(consumer) : Blocker.notServed(consumer, now.plus(period));
    }

    /** Replacing a major retires it, so a sunset that was announced for it must be kept. */
    private List<Blocker> asRetirement(Review review) {
        Ending ending = review.baseline().ending();
        if (ending == null) {
            return List.of();
        }
        List<ConsumerId> remaining = Use.consumers(review.remaining());
        if (now.isBefore(ending.timeline().sunset())) {
            return ending.timeline()
                    .blockersBeforeSunset(remaining, draft.terms().notice(), now);
        }
        return remaining.stream()
                .map(consumer ->
                        Blocker.of(consumer, Blocker.Reason.STILL_REMAINS, null, "remains on the deprecated major"))
                .toList();
    }

    /** Breaking a deprecated field in place retires it, so its users keep the sunset that they were given. */
    private List<Blocker> fieldSunsets(Review review, NoticeGiver.Affected affected) {
        List<Blocker> blockers = new ArrayList<>();
        review.baseline().fieldEndings().forEach((field, ending) -> {
            boolean cutShort = draft.rollout() == Rollout.IN_PLACE
                    && !review.baseline().retiredFields().containsKey(field)
                    && affected.findings().stream()
                            .map(index -> draft.findings().get(index).path())
                            .anyMatch(path ->
                                    path != null && FieldPath.parse(path).contains(FieldPath.parse(field)));
            Instant sunset = ending.timeline().sunset();
            if (cutShort && now.isBefore(sunset)) {
                blockers.add(Blocker.of(
                        affected.consumer(),
                        Blocker.Reason.SUNSET_AHEAD,
                        sunset,
                        "was promised %s until %s".formatted(field, Wording.of(sunset))));
            } else if (cutShort) {
                blockers.add(
                        Blocker.of(affected.consumer(), Blocker.Reason.STILL_REMAINS, null, "remains on " + field));
            }
        });
        return blockers;
    }

    private boolean clearedByAnswer(Standing standing) {
        return standing.reply() != null && standing.reply().answer().clears(draft.rollout());
    }

    private boolean deadlinePassed(Standing standing) {
        return standing.deadline() != null && !now.isBefore(standing.deadline());
    }

    private boolean holdsVeto(ConsumerId consumer) {
        return draft.terms().consent() && elders.contains(consumer);
    }
}
