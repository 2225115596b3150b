package dev.forewarn.notification.delivery;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.carrier.ChannelType;
import dev.forewarn.notification.carrier.Message;
import dev.forewarn.notification.notice.Severity;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A delivery as the API shows it.
 *
 * @param channel none where it went to the team's contact
 * @param notice none for a test message
 */
public record DeliveryAnswer(
        String id,
        DeliveryState state,
        TeamId team,
        @Nullable String channel,
        ChannelType type,
        String destination,
        @Nullable NoticeId notice,
        NoticeKind kind,
        Severity severity,
        @Nullable ContractId contract,
        @Nullable ProposalId proposal,
        @Nullable DeprecationId deprecation,
        String title,
        Instant createdAt,
        @Nullable Instant nextAttemptAt,
        @Nullable String problem,
        List<AttemptAnswer> attempts) {

    /** @param status the HTTP status, if there was an answer */
    public record AttemptAnswer(
            Instant at, boolean delivered, @Nullable Integer status, String detail) {}

    static DeliveryAnswer of(Delivery delivery) {
        Message message = delivery.message();
        return new DeliveryAnswer(
                delivery.id(),
                delivery.state(),
                message.team(),
                delivery.route().channel(),
                delivery.route().type(),
                delivery.route().destination(),
                message.notice(),
                message.kind(),
                message.severity(),
                message.contract(),
                message.cause() instanceof ProposalId proposal ? proposal : null,
                message.cause() instanceof DeprecationId deprecation ? deprecation : null,
                (message.resolved() ? "Resolved: " : "") + message.title(),
                message.at(),
                delivery.dueAt(),
                delivery.problem(),
                delivery.attempts().stream()
                        .map(made -> new AttemptAnswer(made.at(), made.delivered(), made.status(), made.detail()))
                        .toList());
    }
}
