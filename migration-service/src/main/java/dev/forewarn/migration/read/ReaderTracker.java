package dev.forewarn.migration.read;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.migration.deprecation.Deprecations;
import dev.forewarn.migration.deprecation.ReadershipChanges;
import dev.forewarn.migration.directory.DirectoryRepository;
import dev.forewarn.migration.directory.DirectorySnapshot;
import dev.forewarn.migration.readership.LastReads;
import dev.forewarn.migration.readership.ReadWindows;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.migration.store.ClaimedReads;
import dev.forewarn.migration.store.ReadDays;
import dev.forewarn.migration.store.ReadSettings;
import dev.forewarn.migration.store.ReadStore;
import dev.forewarn.migration.store.ReaderKey;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Keeps each readership in step with the stored reads: readers appear, lose fields, lapse and change their names. */
@Component
@Order(ReaderTracker.SWEEP_ORDER)
public class ReaderTracker implements Sweep {
    /** Sweeps that look for reads come before this one, and those that decide from them after. */
    public static final int SWEEP_ORDER = 100;

    private final ReadershipChanges changes;
    private final Readerships readerships;
    private final Deprecations deprecations;
    private final ReadStore readStore;
    private final ReadDays readDays;
    private final ClaimedReads claimedReads;
    private final DirectoryRepository directory;
    private final ReadSettings settings;
    private final Decisions decisions;
    private final Map<ReaderKey, LastReads> unconfirmed = new ConcurrentHashMap<>();

    ReaderTracker(
            ReadershipChanges changes,
            Readerships readerships,
            Deprecations deprecations,
            ReadStore readStore,
            ReadDays readDays,
            ClaimedReads claimedReads,
            DirectoryRepository directory,
            ReadSettings settings,
            Decisions decisions) {
        this.changes = changes;
        this.readerships = readerships;
        this.deprecations = deprecations;
        this.readStore = readStore;
        this.readDays = readDays;
        this.claimedReads = claimedReads;
        this.directory = directory;
        this.settings = settings;
        this.decisions = decisions;
    }

    /** Returns true if these reads changed who remains, or what they use. */
    boolean observe(ReadAttribution reads) {
        Map<ReaderKey, LastReads> lastReadsByReader = reads.lastReadsByReader;
        claimedReads.add(reads.claimed);
        if (readDays.add(reads.days)) {
            claimedReads.flush();
        }
        readStore.add(lastReadsByReader, reads.counts);
        lastReadsByReader.forEach((reader, lastReads) -> unconfirmed.merge(reader, lastReads, LastReads::plus));
        return decideOn(lastReadsByReader, (readership, reader) -> true);
    }

    /**
     * Flushes the read store, and looks at its reads once more. Another replica may have taken a consumer off a major while a
     * later read of it was only in this one's memory.
     */
    void flush() {
        Map<ReaderKey, LastReads> flushed = new HashMap<>(unconfirmed);
        claimedReads.flush();
        readStore.flush();
        // One that a claim has renamed meanwhile must not come back under its old name.
        decideOn(flushed, (readership, reader) -> readership.hasKnown(reader.consumer(), reader.major()));
        flushed.forEach(unconfirmed::remove);
    }

    @Override
    public void sweep() {
        readStore.forEachLapsing(decisions.now().minus(settings.window()), reader -> {
            AtomicReference<Optional<Instant>> nextChange = new AtomicReference<>(Optional.empty());
            changes.bySystem(reader.contract(), readership -> {
                ReadStore.History history =
                        requireNonNull(readStore.historiesOf(List.of(reader)).get(reader));
                nextChange.set(recount(readership, reader, history).nextChange(history.lastReads()));
            });
            return requireNonNull(nextChange.get()).map(time -> time.minus(settings.window()));
        });
    }

    @Override
    public boolean mayHaveWorkBy(Instant time) {
        return readStore.anyLapsing(time.minus(settings.window()));
    }

    /** In the current decision, makes a reader what all its reads now amount to. */
    public void recount(Readership readership, ConsumerId consumer, int major) {
        recount(readership, List.of(new ReaderKey(readership.id(), major, consumer)));
    }

    /** In the current decision, gives a consumer's past reads and its notices to its new name. */
    public void renameReader(Readership readership, ConsumerId from, ConsumerId to) {
        for (int major : readership.majors().numbers()) {
            readStore.copy(
                    Map.of(new ReaderKey(readership.id(), major, from), new ReaderKey(readership.id(), major, to)),
                    UnaryOperator.identity());
        }
        readership.deprecations().forEach(id -> deprecations.load(id).readdress(from, to, readership.owner()));
    }

    /** Once that decision is stored, drops what was kept under the old name. */
    public void forget(ContractId contract, ConsumerId consumer) {
        readerships
                .ask(contract, readership -> readership.majors().numbers())
                .orElse(List.of())
                .forEach(major -> forget(new ReaderKey(contract, major, consumer)));
    }

    public void forget(ReaderKey reader) {
        unconfirmed.remove(reader);
        readStore.forget(reader);
    }

    void recount(Readership readership, List<ReaderKey> readers) {
        if (!readers.isEmpty()) {
            readStore.historiesOf(readers).forEach((reader, history) -> recount(readership, reader, history));
        }
    }

    private ReadWindows recount(Readership readership, ReaderKey reader, ReadStore.History history) {
        ReadWindows windows = settings.windows(decisions.now(), history.gaps());
        applyOwnersClaim(readership, reader.consumer(), directory::names);
        readership.recount(reader.consumer(), reader.major(), history.lastReads(), windows);
        return windows;
    }

    /** Notes that a claim of the contract's owner names this consumer (R12). Returns true if the readership did not know that. */
    private static boolean applyOwnersClaim(
            Readership readership, ConsumerId consumer, Supplier<DirectorySnapshot> names) {
        boolean unknown = readership.owner().equals(consumer.team())
                && !readership.claimedByOwner(consumer)
                && names.get().namedByClaim(consumer);
        if (unknown) {
            readership.applyOwnersClaim(consumer, false);
        }
        return unknown;
    }

    private boolean decideOn(Map<ReaderKey, LastReads> lastReadsByReader, BiPredicate<Readership, ReaderKey> counts) {
        boolean changed = false;
        for (List<Map.Entry<ReaderKey, LastReads>> ofContract : lastReadsByReader.entrySet().stream()
                .collect(Collectors.groupingBy(entry -> entry.getKey().contract()))
                .values()) {
            changed |= changes.bySystemIfNeeded(
                    ofContract.get(0).getKey().contract(),
                    readership -> decideOnOneContract(
                            readership,
                            ofContract.stream()
                                    .filter(seen -> counts.test(readership, seen.getKey()))
                                    .toList()));
        }
        return changed;
    }

    private boolean decideOnOneContract(
            Readership readership, List<Map.Entry<ReaderKey, LastReads>> lastReadsByReader) {
        ReadWindows usual = settings.windows(decisions.now(), ReadWindows.Gaps.NONE);
        Supplier<DirectorySnapshot> names = SingletonSupplier.of(directory::names)::obtain;
        List<ReaderKey> withHistory = new ArrayList<>();
        boolean changed = false;
        for (Map.Entry<ReaderKey, LastReads> seen : lastReadsByReader) {
            ReaderKey reader = seen.getKey();
            // Whether an old read counts, and what a dormant reader uses, depends on the gaps between all its reads.
            if (applyOwnersClaim(readership, reader.consumer(), names)
                    || readership
                            .roster()
                            .dormant(reader.consumer(), reader.major())
                            .isPresent()
                    || seen.getValue()
                            .oldestAfter(Instant.EPOCH)
                            .filter(usual.horizon()::isBefore)
                            .isEmpty()) {
                withHistory.add(reader);
            }
            changed |= readership.observe(reader.consumer(), reader.major(), seen.getValue(), usual);
        }
        recount(readership, withHistory);
        if (changed || !withHistory.isEmpty()) {
            // The reads behind an event must not be lost, or its reader would lapse too soon.
            readStore.flush();
        }
        return changed || !withHistory.isEmpty();
    }
}
