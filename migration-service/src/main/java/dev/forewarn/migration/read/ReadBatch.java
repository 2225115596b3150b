package dev.forewarn.migration.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.lifecycle.Instants;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A batch of reads, checked one by one and folded by who read what. All later work is for each fold, not for each read. */
final class ReadBatch {
    /** Clocks differ a little. A read no further ahead than this counts as made now. */
    private static final Duration SKEW = Duration.ofMinutes(5);

    private static final long MOST_COUNT = 1_000_000_000_000L;

    private final Map<Key, Fold> folds = new LinkedHashMap<>();
    private final List<ReadsResponse.RejectedRead> rejected = new ArrayList<>();

    /** Either a contract with a major, or a location. */
    record Key(
            @Nullable String contract,
            @Nullable Integer major,
            @Nullable String location,
            String consumer,
            @Nullable String team) {}

    /** The reads with one key. */
    static final class Fold {
        final List<Integer> indexes = new ArrayList<>();
        final Map<LocalDate, Long> counts = new HashMap<>();

        /** The last read of each day, with each list of fields. Most consumers always send the same list. */
        final Map<List<@Nullable String>, Map<LocalDate, Instant>> lastByFields = new HashMap<>();
    }

    ReadBatch(List<@Nullable ReportedRead> reads, Instant now) {
        Instant latest = now.plus(SKEW);
        for (int index = 0; index < reads.size(); index++) {
            ReportedRead read = reads.get(index);
            if (read != null && read.fault() != null) {
                reject(index, "invalid-read", read.fault());
            } else if (read == null || read.consumer() == null) {
                reject(index, "invalid-read", "The read names no 'consumer'.");
            } else if (read.location() == null
                    ? read.contract() == null || read.major() == null
                    : read.contract() != null) {
                reject(index, "invalid-read", "Give either 'contract' and 'major', or 'location'.");
            } else if (read.count() != null && (read.count() < 1 || read.count() > MOST_COUNT)) {
                reject(index, "invalid-read", "'count' must be between 1 and %d.".formatted(MOST_COUNT));
            } else if (read.at() != null && read.at().isAfter(latest)) {
                reject(index, "read-in-future", "The read is dated %s, and it is %s now.".formatted(read.at(), now));
            } else {
                add(
                        index,
                        read,
                        read.at() == null || read.at().isAfter(now)
                                ? now
                                : read.at().truncatedTo(ChronoUnit.MILLIS));
            }
        }
    }

    Map<Key, Fold> folds() {
        return folds;
    }

    void reject(Fold fold, String code, String detail) {
        fold.indexes.forEach(index -> reject(index, code, detail));
    }

    List<ReadsResponse.RejectedRead> rejected() {
        return rejected.stream()
                .sorted(Comparator.comparing(ReadsResponse.RejectedRead::index))
                .toList();
    }

    private void add(int index, ReportedRead read, Instant at) {
        Key key = new Key(read.contract(), read.major(), read.location(), requireNonNull(read.consumer()), read.team());
        Fold fold = folds.computeIfAbsent(key, unused -> new Fold());
        fold.indexes.add(index);
        LocalDate day = LocalDate.ofInstant(at, ZoneOffset.UTC);
        fold.counts.merge(day, requireNonNullElse(read.count(), 1L), Long::sum);
        fold.lastByFields
                .computeIfAbsent(read.fields() == null ? List.of() : read.fields(), unused -> new HashMap<>())
                .merge(day, at, Instants::later);
    }

    private void reject(int index, String code, String detail) {
        rejected.add(new ReadsResponse.RejectedRead(index, code, detail));
    }
}
