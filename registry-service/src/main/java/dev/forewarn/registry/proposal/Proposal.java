package dev.forewarn.registry.proposal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.model.Version;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.lifecycle.notice.NoticeGiver;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.proposal.ProposalFact.DeferralEnded;
import dev.forewarn.registry.proposal.ProposalFact.LagNoted;
import dev.forewarn.registry.proposal.ProposalFact.ProposalAmended;
import dev.forewarn.registry.proposal.ProposalFact.ProposalOpened;
import dev.forewarn.registry.proposal.ProposalFact.ProposalPublished;
import dev.forewarn.registry.proposal.ProposalFact.ProposalWithdrawn;
import dev.forewarn.registry.proposal.ProposalFact.PublicationRefused;
import dev.forewarn.registry.proposal.ProposalFact.UseKept;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.axonframework.eventsourcing.EventSourcingHandler;
import org.jspecify.annotations.Nullable;

/**
 * A producer's request to publish a version.
 *
 * <p>It opens with a notice to each consumer that a breaking finding touches. A consumer's clock starts when its notice
 * is served, and its answer or its deadline clears it. An amendment restarts the clock only of those who face something
 * new. It ends published, once {@link PublicationGate} has no blockers that stand, or withdrawn.
 */
public final class Proposal extends NoticeGiver {
    /** Where a proposal is in its life. */
    public enum State {
        OPEN,
        PUBLISHED,
        WITHDRAWN
    }

    private @Nullable ContractId contract;
    private @Nullable ProposalId id;
    private @Nullable ProposalDraft draft;
    private State state = State.OPEN;
    private Instant openedAt = Instant.EPOCH;
    private Instant laggedAt = Instant.EPOCH;
    private boolean deferred;
    private final TreeMap<ConsumerId, Use> kept = new TreeMap<>();
    private List<DormantReader> dormantAtOpening = List.of();
    private @Nullable Instant closedAt;

    @Override
    public ContractId contract() {
        return requireNonNull(contract);
    }

    @Override
    public ProposalId id() {
        return requireNonNull(id);
    }

    ProposalDraft draft() {
        return requireNonNull(draft);
    }

    State state() {
        return state;
    }

    public Instant openedAt() {
        return openedAt;
    }

    @Nullable
    Instant closedAt() {
        return closedAt;
    }

    /** Whether something that happened at this time came before the owner's change, however late the news of it is. */
    public boolean comesAfter(Instant time) {
        return time.isBefore(openedAt) || time.isBefore(laggedAt);
    }

    /** Whether it would have been published at once, and waits only for news of its consumers. */
    boolean deferred() {
        return deferred && state == State.OPEN;
    }

    void noteLag(boolean publish, Instant now) {
        apply(new LagNoted(now, publish));
    }

    void endDeferral() {
        if (deferred()) {
            apply(new DeferralEnded());
        }
    }

    /** The major that it would change. */
    public int baselineMajor() {
        return Version.parse(draft().baseline()).major();
    }

    /** N13: if {@code noticed} has a running notice, {@code heir} is taken to use these fields until the proposal ends. */
    public void keepUse(ConsumerId noticed, ConsumerId heir, @Nullable Use now) {
        NoticeStatus status = statuses().get(noticed);
        if (status != null && status.open()) {
            Stream.of(now, kept.get(noticed), kept.get(heir))
                    .filter(Objects::nonNull)
                    .map(use -> new Use(heir, false, requireNonNull(use).fields()))
                    .reduce(Use::plus)
                    .filter(use -> !use.equals(kept.get(heir)))
                    .ifPresent(use -> apply(new UseKept(heir, use)));
        }
    }

    public void releaseUse(ConsumerId consumer) {
        if (kept.containsKey(consumer)) {
            apply(new UseKept(consumer, null));
        }
    }

    /** These uses, with those that are kept. */
    List<Use> withKeptUses(List<Use> remaining) {
        if (kept.isEmpty()) {
            return remaining;
        }
        TreeMap<ConsumerId, Use> all = new TreeMap<>(kept);
        all.keySet().retainAll(statuses().keySet());
        remaining.forEach(use -> all.merge(use.consumer(), use, Use::plus));
        return List.copyOf(all.values());
    }

    List<DormantReader> dormantAtOpening() {
        return dormantAtOpening;
    }

    void requireOpen() {
        if (state != State.OPEN) {
            throw Refusal.conflict(
                            "proposal-closed",
                            "The proposal %s is %s already. Open a new one for another change."
                                    .formatted(id, state.name().toLowerCase(Locale.ROOT)))
                    .with("state", state);
        }
    }

    void open(ProposalId newId, Contract target, ChangeReview review, Instant now) {
        apply(new ProposalOpened(
                target.id(),
                newId,
                target.owner(),
                review.draft(),
                review.subscribers(),
                review.unaffected(),
                now,
                review.onRetiredFields().get(),
                review.dormant()));
        giveNotice(review.subject(), review.affected(), false);
    }

    /** Follows a new review. Tells whether that amended the proposal, and did not just follow its consumers. */
    boolean revise(ChangeReview review) {
        ProposalDraft revised = review.draft();
        boolean amended = !revised.equals(draft);
        boolean ownersDoing =
                !revised.sameChangeAs(draft()) || !revised.baseline().equals(draft().baseline());
        if (amended) {
            // Once it faces another major, the subscribers of that one hold their vetoes too.
            boolean sameAudience = draft().newMajor()
                    && Version.parse(draft().baseline()).major()
                            == review.baseline().number();
            apply(new ProposalAmended(
                    contract(), id(), revised, sameAudience ? priorSubscribers() : review.subscribers()));
        }
        giveNotice(review.subject(), review.affected(), !ownersDoing);
        return amended;
    }

    /** Moves deadlines later. Those that lie beyond their new date already stay. */
    void extend(Predicate<ConsumerId> which, UnaryOperator<Instant> newDeadline, @Nullable String reason, Instant now) {
        List<NoticeEvent.Extension> extensions = new ArrayList<>();
        List<ConsumerId> named = notified().stream().filter(which).toList();
        if (named.isEmpty()) {
            throw Refusal.conflict(
                    "no-deadline",
                    "No consumer of that name has an open notice of %s, so there is nothing to extend.".formatted(id));
        }
        for (ConsumerId consumer : named) {
            NoticeStatus status = requireNonNull(statuses().get(consumer));
            Instant old = status.earliestDeadline(now);
            Instant wanted = newDeadline.apply(old);
            if (wanted.isAfter(old)) {
                extensions.add(new NoticeEvent.Extension(status.notice(), consumer, wanted));
            }
        }
        if (extensions.isEmpty()) {
            throw Refusal.conflict(
                    "deadline-not-later",
                    "Nobody can bring a deadline forward. Name a time after the present deadline.");
        }
        extendNotices(extensions, reason);
    }

    /** Ends the proposal as published, or records that the gate said no and throws that. */
    void pass(TeamId owner, List<Blocker> blockers, GateRequest gateRequest, Instant now) {
        ProposalDraft passing = draft();
        if (!gateRequest.passes(blockers)) {
            apply(new PublicationRefused(
                    contract(), id(), passing.version(), blockers, gateRequest.reason(), passing.ref()));
            throw GateRequest.refusal(
                    "%s %s cannot be published yet".formatted(contract, passing.version()), blockers, now);
        }
        boolean overridden = gateRequest.override() && !blockers.isEmpty();
        apply(new ProposalPublished(
                contract(),
                id(),
                owner,
                passing.version(),
                notified(),
                blockers,
                overridden,
                gateRequest.reason(),
                passing.ref(),
                now));
        close(consumer -> true, NoticeEvent.Outcome.PUBLISHED);
    }

    void withdraw(TeamId owner, @Nullable String reason, Instant now) {
        apply(new ProposalWithdrawn(
                contract(), id(), owner, draft().version(), notified(), reason, draft().ref(), now));
        close(consumer -> true, NoticeEvent.Outcome.WITHDRAWN);
    }

    @EventSourcingHandler
    void on(ProposalOpened fact) {
        contract = fact.contract();
        id = fact.proposal();
        draft = fact.draft();
        openedAt = fact.at();
        dormantAtOpening = requireNonNullElse(fact.dormant(), List.of());
        notePriorSubscribers(fact.elders());
    }

    @EventSourcingHandler
    void on(ProposalAmended fact) {

        draft = fact.draft();
        notePriorSubscribers(fact.elders());
    }

    @EventSourcingHandler
    void on(ProposalPublished fact) {
        state = State.PUBLISHED;
        closedAt = fact.at();
    }

    @EventSourcingHandler
    void on(ProposalWithdrawn fact) {
        state = State.WITHDRAWN;
        closedAt = fact.at();
    }

    @EventSourcingHandler
    void on(LagNoted fact) {
        laggedAt = fact.at();
        deferred = fact.publish();
    }

    @EventSourcingHandler
    void on(DeferralEnded fact) {
        deferred = false;
    }

    @EventSourcingHandler
    void on(UseKept fact) {
        kept.compute(fact.consumer(), (consumer, before) -> fact.use());
    }
}
