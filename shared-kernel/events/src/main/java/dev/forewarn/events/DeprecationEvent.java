package dev.forewarn.events;

import dev.forewarn.events.id.CauseId;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Published by the migration service about the timeline of a major, or of one of its fields. */
public sealed interface DeprecationEvent extends PublishedEvent {
    @Override
    ContractId contract();

    DeprecationId deprecation();

    int major();

    /** The deprecated field, or null if the whole major is deprecated. */
    @Nullable
    String field();

    @Override
    default CauseId cause() {
        return deprecation();
    }

    default String target() {
        return Wording.target(contract(), major(), field());
    }

    record DeprecationAnnounced(
            ContractId contract,
            DeprecationId deprecation,
            int major,
            @Nullable String field,
            @Nullable String replacement,
            Instant announcedAt,
            Instant sunset,
            boolean autoRetire,
            @Nullable String reason,
            @Nullable List<DormantReader> dormant)
            implements DeprecationEvent {
        @Override
        public String summary() {
            return "%s is deprecated, with its sunset on %s".formatted(target(), Wording.of(sunset));
        }
    }

    record SunsetPostponed(
            ContractId contract,
            DeprecationId deprecation,
            int major,
            @Nullable String field,
            Instant sunset,
            @Nullable String reason)
            implements DeprecationEvent {
        @Override
        public String summary() {
            return "The sunset of %s was postponed to %s".formatted(target(), Wording.of(sunset));
        }
    }

    record DeprecationCancelled(
            ContractId contract,
            DeprecationId deprecation,
            int major,
            @Nullable String field,
            TeamId owner,
            List<ConsumerId> remaining,
            @Nullable String reason)
            implements DeprecationEvent {
        @Override
        public String summary() {
            return "The deprecation of %s was cancelled".formatted(target());
        }
    }

    record RetirementScheduled(
            ContractId contract,
            DeprecationId deprecation,
            int major,
            @Nullable String field) implements DeprecationEvent {
        @Override
        public String summary() {
            return "%s will retire by itself, from its sunset on, once nobody remains".formatted(target());
        }
    }

    record RetirementRefused(
            ContractId contract,
            DeprecationId deprecation,
            int major,
            @Nullable String field,
            List<Blocker> blockers,
            @Nullable String reason)
            implements DeprecationEvent {
        @Override
        public String summary() {
            return "Retiring %s was refused: %s".formatted(target(), Wording.blockers(blockers));
        }
    }

    /**
     * The migration service's gate is open, and it asks the registry to confirm the retirement.
     *
     * @param accounted the consumers that the gate considered, or that promised to leave the field
     * @param noticed the consumers that have had a notice, even if they have left since
     * @param passed the blockers that the reason or the override set aside
     */
    record RetirementRequested(
            ContractId contract,
            DeprecationId deprecation,
            int major,
            @Nullable String field,
            @Nullable String replacement,
            List<ConsumerId> accounted,
            List<ConsumerId> noticed,
            List<Blocker> passed,
            boolean override,
            @Nullable String reason)
            implements DeprecationEvent {
        @Override
        public String summary() {
            String how = override ? " by an admin's override" : passed.isEmpty() ? "" : " with a written reason";
            return "Retiring %s passed the gate%s".formatted(target(), how);
        }
    }

    /** @param remaining the consumers that had not moved */
    record DeprecationCompleted(
            ContractId contract,
            DeprecationId deprecation,
            int major,
            @Nullable String field,
            TeamId owner,
            List<ConsumerId> remaining,
            boolean override,
            @Nullable String reason)
            implements DeprecationEvent {
        @Override
        public String summary() {
            return "The deprecation of %s is complete; %s remained"
                    .formatted(target(), remaining.isEmpty() ? "nobody" : Wording.list(remaining));
        }
    }

    record DeprecationReinstated(
            ContractId contract,
            DeprecationId deprecation,
            int major,
            @Nullable String field,
            @Nullable String replacement,
            Instant announcedAt,
            Instant sunset,
            String reason)
            implements DeprecationEvent {
        @Override
        public String summary() {
            return "The retirement of %s was undone".formatted(target());
        }
    }
}
