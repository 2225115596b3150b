package dev.forewarn.migration.deprecation;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.migration.store.ReadStore;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Deprecations")
class ProgressController {
    private final Deprecations deprecations;
    private final ReadStore readStore;
    private final Decisions decisions;
    private final PeerServices peers;

    ProgressController(Deprecations deprecations, ReadStore readStore, Decisions decisions, PeerServices peers) {
        this.deprecations = deprecations;
        this.readStore = readStore;
        this.decisions = decisions;
        this.peers = peers;
    }

    /**
     * @param remainingByDay each day from the announcement to today, or to its end
     * @param promised the dates that those who still remain have given, earliest first
     * @param reads of each major of the contract, over the same days
     */
    record Progress(
            DeprecationId id,
            Instant sunset,
            List<DayRemaining> remainingByDay,
            List<Promise> promised,
            List<ReadStore.DayReads> reads) {}

    record DayRemaining(LocalDate day, int remaining) {}

    record Promise(@Nullable TeamId team, String consumer, Instant migrateBy, boolean overdue, boolean afterSunset) {}

    @GetMapping("/api/v1/deprecations/{id}/progress")
    @Operation(summary = "Show how a migration goes: who remained each day, the promised dates, and reads by major")
    Progress getProgress(Caller caller, @PathVariable DeprecationId id) {
        ContractId contract = deprecations.contractOf(id, caller);
        peers.catchUp(contract);
        Instant now = decisions.now();
        Progress progress = deprecations.ask(
                id,
                deprecation -> new Progress(
                        id,
                        deprecation.timeline().sunset(),
                        days(deprecation, now),
                        promises(deprecation, now),
                        List.of()));
        List<DayRemaining> days = progress.remainingByDay();
        List<ReadStore.DayReads> reads = readStore.readsOf(
                contract, days.get(0).day(), days.get(days.size() - 1).day());
        return new Progress(id, progress.sunset(), days, progress.promised(), reads);
    }

    private static List<DayRemaining> days(Deprecation deprecation, Instant now) {
        NavigableMap<LocalDate, Integer> changes = deprecation.remainingByDay();
        LocalDate end = LocalDate.ofInstant(requireNonNullElse(deprecation.closedAt(), now), ZoneOffset.UTC);
        return changes.firstKey()
                .datesUntil(Collections.max(List.of(end, changes.lastKey())).plusDays(1))
                .map(day -> new DayRemaining(day, changes.floorEntry(day).getValue()))
                .toList();
    }

    private static List<Promise> promises(Deprecation deprecation, Instant now) {
        List<Promise> promises = new ArrayList<>();
        deprecation.statuses().forEach((consumer, status) -> {
            Instant date = status.migrateBy();
            if (date != null && status.open()) {
                promises.add(new Promise(
                        consumer.team(),
                        consumer.name(),
                        date,
                        date.isBefore(now),
                        date.isAfter(deprecation.timeline().sunset())));
            }
        });
        promises.sort(Comparator.comparing(Promise::migrateBy));
        return promises;
    }
}
