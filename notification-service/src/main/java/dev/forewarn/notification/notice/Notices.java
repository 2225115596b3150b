package dev.forewarn.notification.notice;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.access.ProductionKeyPolicy;
import dev.forewarn.lifecycle.notice.NoticeClockPolicy;
import dev.forewarn.notification.notice.NoticeFact.NoticeServed;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.LoggedEvent;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** All notices. */
@Component
public class Notices {
    /** Keeps a commit small, though each notice may list a hundred findings. */
    private static final int MOST_PER_DECISION = 50;

    private final Aggregates<Notice> notices;
    private final Decisions decisions;

    Notices(Decisions decisions) {
        this.notices = decisions.aggregates("notice", Notice.class, Notice::new);
        this.decisions = decisions;
    }

    Notice load(NoticeId id) {
        return notices.loadExisting("notice", id);
    }

    /** Serves a notice in the current decision. Its clock starts now. */
    void serve(NoticeEvent.Request request, NoticeContent content, TeamId owner) {
        Notice notice = notices.load(request.notice());
        Instant now = decisions.now();
        Instant deadline = NoticeClockPolicy.deadline(now, request.period(), request.notBefore());
        notice.serve(new NoticeServed(
                request.notice(),
                content.shortened(),
                request.consumer().teamOr(owner),
                request.consumer(),
                owner,
                now,
                deadline));
    }

    /** Puts an alert or information in a team's inbox, in the current decision, once for each {@code occasion}. */
    public NoticeId tell(Object occasion, TeamId team, @Nullable ConsumerId consumer, NoticeContent content) {
        NoticeId id = NoticeId.causedBy(occasion, content.kind(), team, String.valueOf(consumer));
        notices.load(id).serve(new NoticeServed(id, content.shortened(), team, consumer, null, decisions.now(), null));
        return id;
    }

    /** The same for a consumer's team. An unclaimed reader has no inbox. */
    public void tellConsumer(Object occasion, ConsumerId consumer, NoticeContent content) {
        if (consumer.team() != null) {
            tell(occasion, consumer.team(), consumer, content);
        }
    }

    /** Closes a notice in the current decision. */
    public void close(NoticeId id, NoticeEvent.Outcome why) {
        load(id).close(why);
    }

    /** Records that a channel of this team has delivered the notice (N12). */
    public void noteDelivered(NoticeId id, TeamId team) {
        decisions.decide(Actor.SYSTEM, () -> load(id).reach(team, true, decisions.now()));
    }

    /** Records that the caller is being shown these notices, which thereby reach its team (N12). Returns them as they are then. */
    List<NoticeResponse> show(Caller caller, List<NoticeResponse> shown) {
        TeamId team = caller.team();
        String speaksFor = caller.identity().consumer();
        List<NoticeId> first = shown.stream()
                .filter(notice -> ProductionKeyPolicy.counts(caller.identity())
                        && notice.state() == Notice.State.OPEN
                        && notice.reachedAt() == null
                        && !notice.unclaimed()
                        && notice.team().equals(team)
                        && (speaksFor == null || speaksFor.equals(notice.consumer())))
                .map(NoticeResponse::id)
                .toList();
        decideEach(
                new Actor(caller.actor().name(), team, null),
                first,
                id -> load(id).reach(requireNonNull(team), false, decisions.now()));
        return shown.stream()
                .map(notice -> first.contains(notice.id()) ? find(notice.id()).orElseThrow() : notice)
                .toList();
    }

    /** Acts on many items, in as many decisions as that takes. */
    public <T> void decideEach(List<T> items, Consumer<T> action) {
        decideEach(Actor.SYSTEM, items, action);
    }

    private <T> void decideEach(Actor actor, List<T> items, Consumer<T> action) {
        for (int from = 0; from < items.size(); from += MOST_PER_DECISION) {
            List<T> some = items.subList(from, Math.min(from + MOST_PER_DECISION, items.size()));
            decisions.decide(actor, () -> some.forEach(action));
        }
    }

    /** A notice as it was served, with its present address and deadline. */
    public NoticeServed served(NoticeId id) {
        return notices.ask(id, Notice::served).orElseThrow();
    }

    public boolean awaitsAnswer(NoticeId id) {
        return notices.ask(id, Notice::state).equals(Optional.of(Notice.State.OPEN));
    }

    public boolean closed(NoticeId id) {
        return notices.ask(id, Notice::outcome).isPresent();
    }

    Optional<NoticeResponse> find(NoticeId id) {
        return notices.ask(id, NoticeResponse::of);
    }

    <R> List<R> changedBy(List<LoggedEvent> events, Function<Notice, R> question) {
        return notices.changedBy(events, question);
    }
}
