package dev.forewarn.notification.audit;

import dev.forewarn.events.ContractEvent;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.ProposalEvent;
import dev.forewarn.events.PublishedEvent;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.delivery.DeliveryResponse;
import java.util.List;
import java.util.Optional;

/**
 * All that happened to a proposal.
 *
 * @param version as last amended
 * @param owner who proposed it
 */
record ProposalReport(
        ProposalId proposal,
        ContractId contract,
        String version,
        TeamId owner,
        String state,
        List<AuditEntry> entries,
        List<DeliveryResponse> deliveries) {

    /** Returns empty if the history does not include the proposal's opening. */
    static Optional<ProposalReport> of(List<Envelope> history, List<DeliveryResponse> deliveries) {
        List<PublishedEvent> events =
                history.stream().flatMap(entry -> entry.event().stream()).toList();
        return last(events, ProposalEvent.ProposalOpened.class)
                .map(opened -> new ProposalReport(
                        opened.proposal(),
                        opened.contract(),
                        last(events, ProposalEvent.ProposalAmended.class)
                                .map(ProposalEvent.ProposalAmended::version)
                                .orElse(opened.version()),
                        opened.owner(),
                        stateAfter(events),
                        history.stream().map(AuditEntry::of).toList(),
                        deliveries));
    }

    private static String stateAfter(List<PublishedEvent> events) {
        if (last(events, ProposalEvent.ProposalWithdrawn.class).isPresent()) {
            return "WITHDRAWN";
        }
        return last(events, ContractEvent.VersionPublished.class).isPresent() ? "PUBLISHED" : "OPEN";
    }

    private static <E> Optional<E> last(List<PublishedEvent> events, Class<E> type) {
        return events.stream().filter(type::isInstance).map(type::cast).reduce((earlier, later) -> later);
    }
}
