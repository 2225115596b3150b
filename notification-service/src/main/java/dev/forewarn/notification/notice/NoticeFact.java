package dev.forewarn.notification.notice;

import dev.forewarn.events.Answer;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.id.CauseId;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The stored events of a notice. */
public sealed interface NoticeFact {

    /**
     * @param team whose inbox it is in
     * @param owner the contract's owner, who hears of an objection
     * @param deadline none where it takes no answer
     */
    record NoticeServed(
            NoticeId notice,
            NoticeContent letter,
            TeamId team,
            @Nullable ConsumerId consumer,
            @Nullable TeamId owner,
            Instant servedAt,
            @Nullable Instant deadline)
            implements NoticeFact {}

    record NoticeAnswered(
            ContractId contract,
            CauseId cause,
            NoticeId notice,
            ConsumerId consumer,
            Answer answer,
            @Nullable String comment,
            @Nullable Instant migrateBy,
            Instant at,
            boolean leaving)
            implements NoticeFact {}

    /** @param delivered whether a channel delivered it; if not, its team was shown it */
    record NoticeReached(
            ContractId contract, CauseId cause, NoticeId notice, ConsumerId consumer, boolean delivered, Instant at)
            implements NoticeFact {}

    record ReminderSent(NoticeId notice, Reminder reminder, Instant at) implements NoticeFact {}

    record DeadlineMoved(NoticeId notice, Instant deadline) implements NoticeFact {}

    record NoticeClosed(NoticeId notice, NoticeEvent.Outcome outcome) implements NoticeFact {}

    record NoticeReopened(NoticeId notice) implements NoticeFact {}

    record NoticeReaddressed(NoticeId notice, ConsumerId consumer, TeamId owner) implements NoticeFact {}
}
