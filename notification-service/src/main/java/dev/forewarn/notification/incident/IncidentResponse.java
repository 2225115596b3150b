package dev.forewarn.notification.incident;

import dev.forewarn.events.IncidentKind;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.incident.IncidentFact.IncidentOpened;
import dev.forewarn.notification.incident.IncidentFact.IncidentResolved;
import dev.forewarn.notification.notice.NoticeSeverity;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An incident as the API shows it.
 *
 * @param owner the team that was alerted
 * @param consumers those that it affects, each as {@code team/name}
 * @param duration null while it is open
 */
record IncidentResponse(
        IncidentId id,
        ContractId contract,
        int major,
        @Nullable String model,
        IncidentKind kind,
        NoticeSeverity severity,
        Incident.State state,
        String title,
        TeamId owner,
        List<ConsumerId> consumers,
        Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Duration duration,
        @Nullable String resolution) {

    static IncidentResponse of(Incident incident) {
        IncidentOpened opened = incident.opened();
        Optional<IncidentResolved> resolved = incident.resolved();
        return new IncidentResponse(
                opened.incident(),
                opened.feed().contract(),
                opened.feed().major(),
                opened.feed().model(),
                opened.kind(),
                opened.kind().pages() ? NoticeSeverity.CRITICAL : NoticeSeverity.WARNING,
                resolved.isPresent() ? Incident.State.RESOLVED : Incident.State.OPEN,
                opened.title(),
                opened.owner(),
                incident.consumers(),
                opened.startedAt(),
                resolved.map(IncidentResolved::endedAt).orElse(null),
                resolved.map(IncidentResolved::duration).orElse(null),
                resolved.map(IncidentResolved::resolution).orElse(null));
    }
}
