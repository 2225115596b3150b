package dev.forewarn.migration.deprecation;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.Finding;
import dev.forewarn.events.PromisedDate;
import dev.forewarn.events.Terms;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.gate.Timeline;
import dev.forewarn.migration.readership.MajorOrField;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored events of a deprecation, beside those about its notices. */
public sealed interface DeprecationFact {

    /**
     * @param terms those in force when it was announced
     * @param findings what its notices list
     * @param priorSubscribers who had a subscription before it
     * @param promises the dates that consumers gave to the proposal that it follows from
     */
    record DeprecationAnnounced(
            DeprecationId deprecation,
            MajorOrField target,
            @Nullable String replacement,
            Timeline timeline,
            Terms terms,
            List<Finding> findings,
            @JsonProperty("elders") List<ConsumerId> priorSubscribers,
            boolean autoRetire,
            @Nullable String reason,
            @Nullable List<PromisedDate> promises,
            @Nullable List<DormantReader> dormant)
            implements DeprecationFact {}

    record SunsetPostponed(
            DeprecationId deprecation,
            MajorOrField target,
            Instant sunset,
            @Nullable String reason) implements DeprecationFact {}

    record DeprecationCancelled(
            DeprecationId deprecation,
            MajorOrField target,
            TeamId owner,
            List<ConsumerId> remaining,
            @Nullable String reason,
            Instant at)
            implements DeprecationFact {}

    record RetirementScheduled(DeprecationId deprecation, MajorOrField target) implements DeprecationFact {}

    record RetirementRefused(
            DeprecationId deprecation,
            MajorOrField target,
            List<Blocker> blockers,
            @Nullable String reason) implements DeprecationFact {}

    record RetirementRequested(
            DeprecationId deprecation,
            MajorOrField target,
            @Nullable String replacement,
            List<ConsumerId> accounted,
            List<ConsumerId> noticed,
            List<Blocker> passed,
            boolean override,
            @Nullable String reason)
            implements DeprecationFact {}

    /** The registry declined the retirement. */
    record DeclineNoted() implements DeprecationFact {}

    record DeprecationCompleted(
            DeprecationId deprecation,
            MajorOrField target,
            TeamId owner,
            List<ConsumerId> remaining,
            boolean override,
            @Nullable String reason,
            Instant at)
            implements DeprecationFact {}

    record DeprecationReinstated(
            DeprecationId deprecation,
            MajorOrField target,
            @Nullable String replacement,
            Timeline timeline,
            String reason)
            implements DeprecationFact {}

    record RemainingCounted(int remaining, Instant at) implements DeprecationFact {}
}
