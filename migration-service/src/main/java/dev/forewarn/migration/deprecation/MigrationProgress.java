package dev.forewarn.migration.deprecation;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.migration.store.ReadStore;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * How a migration goes, as the API shows it.
 *
 * @param remainingByDay each day from the announcement to today, or to its end
 * @param promised the dates that those who still remain have given, earliest first
 * @param reads of each major of the contract, over the same days
 */
record MigrationProgress(
        DeprecationId id,
        Instant sunset,
        List<DayRemaining> remainingByDay,
        List<Promise> promised,
        List<ReadStore.DayReads> reads) {
    record DayRemaining(LocalDate day, int remaining) {}

    record Promise(@Nullable TeamId team, String consumer, Instant migrateBy, boolean overdue, boolean afterSunset) {}

    /** All but the reads, which the deprecation does not know. */
    static MigrationProgress of(Deprecation deprecation, Instant now) {
        return new MigrationProgress(
                deprecation.id(),
                deprecation.timeline().sunset(),
                days(deprecation, now),
                promises(deprecation, now),
                List.of());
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
