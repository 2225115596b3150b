package dev.forewarn.lifecycle.gate;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.notice.NoticeStatus;
import java.util.Optional;

/** N6: an objection is no veto. Once its deadline has passed, the owner can publish over it with a written reason. */
final class ObjectionPolicy {
    private ObjectionPolicy() {}

    static Optional<Blocker> blockerAfterDeadline(ConsumerId consumer, NoticeStatus status) {
        return status.answer() == Answer.OBJECTED
                ? Optional.of(Blocker.of(consumer, Blocker.Reason.OBJECTED, null, "objected: " + status.comment()))
                : Optional.empty();
    }
}
