package dev.forewarn.notification.incident;

import dev.forewarn.events.IncidentKind;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.events.id.TeamId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The stored events of an incident. */
public sealed interface IncidentFact {

    /** @param startedAt when the promise was first broken, which can be before that was noticed */
    record IncidentOpened(
            IncidentId incident,
            Feed feed,
            IncidentKind kind,
            String title,
            Instant startedAt,
            TeamId owner,
            List<ConsumerId> consumers)
            implements IncidentFact {}

    record IncidentSpread(ContractId contract, IncidentId incident, String title, List<ConsumerId> consumers)
            implements IncidentFact {}

    record IncidentResolved(
            ContractId contract,
            IncidentId incident,
            TeamId owner,
            String resolution,
            Instant endedAt,
            Duration duration)
            implements IncidentFact {}
}
