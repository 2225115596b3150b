package dev.forewarn.events;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.events.id.TeamId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Published by the notification service when a contract's data breaks a promise, and when it keeps it again. */
public sealed interface IncidentEvent extends PublishedEvent {

    @Override
    ContractId contract();

    /**
     * @param model null if the major is observed as a whole
     * @param consumers the affected consumers
     */
    record IncidentOpened(
            ContractId contract,
            IncidentId incident,
            int major,
            @Nullable String model,
            IncidentKind kind,
            String title,
            Instant startedAt,
            TeamId owner,
            List<ConsumerId> consumers)
            implements IncidentEvent {
        @Override
        public String summary() {
            return "Incident %s was opened: %s".formatted(incident, title);
        }

        @Override
        public TeamId team() {
            return owner;
        }
    }

    /** @param consumers the newly affected consumers */
    record IncidentSpread(ContractId contract, IncidentId incident, String title, List<ConsumerId> consumers)
            implements IncidentEvent {
        @Override
        public String summary() {
            return "Incident %s now affects %s too".formatted(incident, Wording.list(consumers));
        }
    }

    record IncidentResolved(
            ContractId contract,
            IncidentId incident,
            TeamId owner,
            String resolution,
            Instant endedAt,
            Duration duration)
            implements IncidentEvent {
        @Override
        public String summary() {
            return "Incident %s was resolved after %s: %s".formatted(incident, Wording.lasting(duration), resolution);
        }

        @Override
        public TeamId team() {
            return owner;
        }
    }
}
