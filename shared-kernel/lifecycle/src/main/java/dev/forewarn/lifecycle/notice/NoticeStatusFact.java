package dev.forewarn.lifecycle.notice;

import dev.forewarn.events.Finding;
import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.id.CauseId;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored events that a proposal and a deprecation both keep about their notices. */
public sealed interface NoticeStatusFact {

    record NoticesRequested(
            ContractId contract,
            CauseId cause,
            TeamId owner,
            String title,
            @Nullable Rollout rollout,
            List<Finding> findings,
            List<NoticeEvent.Request> requests)
            implements NoticeStatusFact {}

    record NoticesClosed(
            ContractId contract, CauseId cause, List<NoticeEvent.Address> notices, NoticeEvent.Outcome outcome)
            implements NoticeStatusFact {}

    record NoticesReopened(ContractId contract, CauseId cause, List<NoticeEvent.Address> notices)
            implements NoticeStatusFact {}

    record NoticesReaddressed(ContractId contract, CauseId cause, TeamId owner, List<NoticeEvent.Address> notices)
            implements NoticeStatusFact {}

    record DeadlinesExtended(
            ContractId contract,
            CauseId cause,
            List<NoticeEvent.Extension> extensions,
            @Nullable String reason) implements NoticeStatusFact {}

    /**
     * A consumer was there before the proposal or the deprecation, which did not know of it then, or not by this name.
     *
     * @param subscribed whether it had a subscription then
     */
    record SeniorityNoted(ConsumerId consumer, boolean subscribed) implements NoticeStatusFact {}

    record ServiceNoted(NoticeId notice, Instant servedAt, Instant deadline) implements NoticeStatusFact {}

    record AnswerNoted(NoticeId notice, NoticeStatus.Reply reply) implements NoticeStatusFact {}

    record ReachNoted(NoticeId notice) implements NoticeStatusFact {}
}
