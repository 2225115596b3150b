package dev.forewarn.migration.deprecation;

import dev.forewarn.events.Answer;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.migration.readership.LastReads;
import dev.forewarn.migration.readership.MajorOrField;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.store.SourceStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A deprecation as the API shows it.
 *
 * @param successor the version to move to
 * @param moved those that had notice and no longer remain
 * @param dormant the lapsed readers that used it
 * @param blockers why it cannot be retired now
 * @param sources what the list of those who remain rests on
 */
record DeprecationResponse(
        DeprecationId id,
        ContractId contract,
        int major,
        @Nullable String field,
        @Nullable String replacement,
        @Nullable String successor,
        Deprecation.State state,
        Instant announcedAt,
        Instant sunset,
        @Nullable Instant closedAt,
        boolean autoRetire,
        @Nullable String reason,
        List<Migrant> remaining,
        List<Migrant> moved,
        List<DormantReader> dormant,
        List<Blocker> blockers,
        @Nullable Instant earliestRetirement,
        List<SourceStatus> sources) {

    /** @param team none for a reader that no team has claimed */
    record Migrant(
            @Nullable TeamId team,
            String consumer,
            boolean declared,
            @Nullable Instant lastSeen,
            NoticeId notice,
            @Nullable Answer answer,
            @Nullable String comment,
            @Nullable Instant migrateBy,
            @Nullable Instant deadline,
            boolean reached,
            boolean latecomer) {}

    static DeprecationResponse of(
            Readership readership,
            Deprecation deprecation,
            List<Blocker> blockers,
            Map<ConsumerId, LastReads> lastReadsByReader,
            List<SourceStatus> sources,
            Instant now) {
        MajorOrField target = deprecation.target();
        Set<ConsumerId> declared = Set.copyOf(readership.roster().subscribers(target.major()));
        Set<ConsumerId> stillThere = Set.copyOf(Use.consumers(readership.remaining(target)));
        List<DormantReader> dormant = readership.dormant(target);
        List<Migrant> remaining = new ArrayList<>();
        List<Migrant> moved = new ArrayList<>();
        deprecation
                .statuses()
                .forEach((consumer, status) -> (stillThere.contains(consumer) ? remaining : moved)
                        .add(new Migrant(
                                consumer.team(),
                                consumer.name(),
                                declared.contains(consumer),
                                Optional.ofNullable(lastReadsByReader.get(consumer))
                                        .map(LastReads::last)
                                        .orElse(null),
                                status.notice(),
                                status.answer(),
                                status.comment(),
                                status.migrateBy(),
                                status.deadline(),
                                status.reached(),
                                status.latecomer())));
        // One that has only gone quiet is not known to have moved.
        Set<ConsumerId> quiet = dormant.stream().map(DormantReader::id).collect(Collectors.toSet());
        moved.removeIf(one -> quiet.contains(new ConsumerId(one.team(), one.consumer())));
        return new DeprecationResponse(
                deprecation.id(),
                target.contract(),
                target.major(),
                target.field(),
                deprecation.announced().replacement(),
                readership.majors().successorOf(target.major()),
                deprecation.state(),
                deprecation.timeline().announcedAt(),
                deprecation.timeline().sunset(),
                deprecation.closedAt(),
                deprecation.autoRetire(),
                deprecation.announced().reason(),
                remaining,
                moved,
                dormant,
                blockers,
                deprecation.state() == Deprecation.State.ANNOUNCED ? GateRequest.earliest(blockers, now) : null,
                sources);
    }
}
