package dev.forewarn.migration.handler;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.migration.deprecation.Deprecation;
import dev.forewarn.migration.deprecation.Deprecations;
import dev.forewarn.migration.deprecation.ReadershipChanges;
import dev.forewarn.migration.read.ReaderMoves;
import dev.forewarn.migration.read.ReaderTracker;
import dev.forewarn.migration.readership.MajorOrField;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.EventHandler;
import java.util.List;
import org.springframework.stereotype.Component;

/** Records on a deprecation that a notice of it was served, reached its team or was answered. {@code READY} takes its consumer off. */
@Component
record DeprecationNoticeHandler(
        ReadershipChanges changes,
        Deprecations deprecations,
        ReaderTracker readers,
        ReaderMoves moves,
        Decisions decisions)
        implements EventHandler.Provider {

    @Override
    public List<EventHandler<?>> handlers() {
        return List.of(
                EventHandler.to(NoticeEvent.NoticeServed.class, this::served),
                EventHandler.to(NoticeEvent.NoticeReached.class, this::reached),
                new EventHandler<>(NoticeEvent.NoticeAnswered.class, this::answered));
    }

    private void served(NoticeEvent.NoticeServed served) {
        if (served.kind() == NoticeKind.DEPRECATION && served.cause() instanceof DeprecationId id) {
            decisions.decide(Actor.SYSTEM, () -> deprecations.load(id).noteServed(served));
        }
    }

    private void reached(NoticeEvent.NoticeReached reached) {
        if (reached.cause() instanceof DeprecationId id) {
            decisions.decide(Actor.SYSTEM, () -> deprecations.load(id).noteReached(reached));
        }
    }

    private void answered(NoticeEvent.NoticeAnswered answered, Envelope message) {
        if (answered.cause() instanceof DeprecationId id) {
            changes.bySystem(answered.contract(), readership -> {
                Deprecation deprecation = deprecations.load(id);
                deprecation
                        .noteAnswer(answered)
                        .filter(consumer -> answered.answer() == Answer.READY && deprecation.open())
                        .ifPresent(consumer -> {
                            MajorOrField target = deprecation.target();
                            if (!answered.leaving() && !readership.roster().subscribes(consumer, target.major())) {
                                moves.moveOn(readership, consumer, target, deprecation.replacement(), message.at());
                            }
                            readership.moveOff(consumer, target, id, message.at(), answered.leaving());
                            // Its notice must close before the recount, so that a read which came after the answer
                            // opens it again.
                            deprecations.reconcileNotices(readership);
                            readers.recount(readership, consumer, target.major());
                        });
            });
        }
    }
}
