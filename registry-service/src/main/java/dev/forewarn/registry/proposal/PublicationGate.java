package dev.forewarn.registry.proposal;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.notice.NoticeGiver;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import dev.forewarn.model.FieldPath;
import dev.forewarn.registry.contract.AnnouncedDeprecation;
import dev.forewarn.registry.contract.Contract;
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
record PublicationGate(ProposalDraft draft, Set<ConsumerId> elders, Instant now) {

    /** @param proposal none where it is not opened yet */
    static List<Blocker> blockers(Contract contract, ChangeReview review, @Nullable Proposal proposal, Instant now) {
        if (!review.draft().newMajor()) {
            return List.of();
        }
        Set<ConsumerId> elders = new HashSet<>(proposal == null ? review.subscribers() : proposal.priorSubscribers());
        elders.retainAll(Set.copyOf(review.subscribers()));
        PublicationGate gate = new PublicationGate(review.draft(), elders, now);
        List<Blocker> blockers = new ArrayList<>();
        for (NoticeGiver.Affected affected : review.affected()) {
            ConsumerId consumer = affected.consumer();
            NoticeStatus status = proposal == null || proposal.needsNewNotice(review.subject(), affected)
                    ? null
                    : proposal.statuses().get(consumer);
            if (status == null) {
                blockers.add(
                        gate.beforeNotice(consumer, review.subject().periods().apply(consumer)));
            } else {
                gate.blockerOf(consumer, status).ifPresent(blockers::add);
                status.unreached(consumer).ifPresent(blockers::add);
            }
            if (status == null || status.answer() != Answer.READY) {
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
    boolean cleared(ConsumerId consumer, NoticeStatus status) {
        return status.left()
                || clearedByAnswer(status)
                || (!holdsVeto(consumer) && status.reached() && deadlinePassed(status));
    }

    private Optional<Blocker> blockerOf(ConsumerId consumer, NoticeStatus status) {
        if (clearedByAnswer(status)) {
            return Optional.empty();
        }
        if (holdsVeto(consumer)) {
            return Optional.of(Blocker.consentRequired(consumer));
        }
        if (deadlinePassed(status)) {
            return Optional.ofNullable(status.reply())
                    .filter(reply -> reply.answer() == Answer.OBJECTED)
                    .map(reply -> Blocker.of(consumer, Blocker.Reason.OBJECTED, null, "objected: " + reply.comment()));
        }
        Instant until = status.protectedUntil(now);
        if (until == null) {
            Instant ends = status.earliestDeadline(now);
            return Optional.of(Blocker.of(
                    consumer, Blocker.Reason.LATECOMER, ends, "came late; its notice ends " + Wording.of(ends)));
        }
        if (status.servedAt() == null) {
            return Optional.of(Blocker.notServed(consumer, until));
        }
        String answer =
                status.answer() == null ? "no answer" : status.answer().name().toLowerCase(Locale.ROOT);
        return Optional.of(Blocker.of(
                consumer, Blocker.Reason.NOTICE_RUNNING, until, answer + ", notice ends " + Wording.of(until)));
    }

    private Blocker beforeNotice(ConsumerId consumer, Duration period) {
        return holdsVeto(consumer) ? Blocker.consentRequired(consumer) : Blocker.notServed(consumer, now.plus(period));
    }

    /** Replacing a major retires it, so a sunset that was announced for it must be kept. */
    private List<Blocker> asRetirement(ChangeReview review) {
        AnnouncedDeprecation announced = review.baseline().deprecation();
        if (announced == null) {
            return List.of();
        }
        List<ConsumerId> remaining = Use.consumers(review.remaining());
        if (now.isBefore(announced.timeline().sunset())) {
            return announced
                    .timeline()
                    .blockersBeforeSunset(remaining, draft.terms().notice(), now);
        }
        return remaining.stream()
                .map(consumer ->
                        Blocker.of(consumer, Blocker.Reason.STILL_REMAINS, null, "remains on the deprecated major"))
                .toList();
    }

    /** Breaking a deprecated field in place retires it, so its users keep the sunset that they were given. */
    private List<Blocker> fieldSunsets(ChangeReview review, NoticeGiver.Affected affected) {
        List<Blocker> blockers = new ArrayList<>();
        review.baseline().fieldDeprecations().forEach((field, announced) -> {
            boolean cutShort = draft.rollout() == Rollout.IN_PLACE
                    && !review.baseline().retiredFields().containsKey(field)
                    && affected.findings().stream()
                            .map(index -> draft.findings().get(index).path())
                            .anyMatch(path ->
                                    path != null && FieldPath.parse(path).contains(FieldPath.parse(field)));
            Instant sunset = announced.timeline().sunset();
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

    private boolean clearedByAnswer(NoticeStatus status) {
        return status.reply() != null && status.reply().answer().clears(draft.rollout());
    }

    private boolean deadlinePassed(NoticeStatus status) {
        return status.deadline() != null && !now.isBefore(status.deadline());
    }

    private boolean holdsVeto(ConsumerId consumer) {
        return draft.terms().consent() && elders.contains(consumer);
    }
}
