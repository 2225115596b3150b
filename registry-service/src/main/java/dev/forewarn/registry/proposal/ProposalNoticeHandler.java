package dev.forewarn.registry.proposal;

import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.id.CauseId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.EventHandler;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Records on a proposal that a notice of it was served or answered. */
@Component
record ProposalNoticeHandler(Proposals proposals, Decisions decisions) implements EventHandler.Provider {

    @Override
    public List<EventHandler<?>> handlers() {
        return List.of(
                EventHandler.to(NoticeEvent.NoticeServed.class, served -> {
                    if (served.kind() == NoticeKind.PROPOSAL) {
                        note(served.cause(), proposal -> proposal.noteServed(served));
                    }
                }),
                EventHandler.to(
                        NoticeEvent.NoticeReached.class,
                        reached -> note(reached.cause(), proposal -> proposal.noteReached(reached))),
                EventHandler.to(
                        NoticeEvent.NoticeAnswered.class,
                        answered -> note(answered.cause(), proposal -> proposal.noteAnswer(answered))));
    }

    private void note(@Nullable CauseId cause, Consumer<Proposal> change) {
        if (cause instanceof ProposalId id) {
            decisions.decide(Actor.SYSTEM, () -> change.accept(proposals.load(id)));
        }
    }
}
