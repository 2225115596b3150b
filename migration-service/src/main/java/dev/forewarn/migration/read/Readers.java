package dev.forewarn.migration.read;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.migration.deprecation.Deprecations;
import dev.forewarn.migration.directory.Names;
import dev.forewarn.migration.directory.TheDirectory;
import dev.forewarn.migration.readership.ReadWindows;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.migration.readership.Sighting;
import dev.forewarn.migration.tally.ClaimedReads;
import dev.forewarn.migration.tally.ReadDays;
import dev.forewarn.migration.tally.ReadSettings;
import dev.forewarn.migration.tally.Reader;
import dev.forewarn.migration.tally.Tally;
import dev.forewarn.platform.decision.Actor;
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

/** Keeps each readership in step with the tally: readers appear, lose fields, lapse and change their names. */
@Component
@Order(Readers.SWEEP_ORDER)
public class Readers implements Sweep {
    /** Sweeps that look for reads come before this one, and those that decide from them after. */
    public static final int SWEEP_ORDER = 100;

    private final Readerships readerships;
    private final Deprecations deprecations;
    private final Tally tally;
    private final ReadDays readDays;
    private final ClaimedReads claimedReads;
    private final TheDirectory directory;
    private final ReadSettings settings;
    private final Decisions decisions;
    private final Map<Reader, Sighting> unconfirmed = new ConcurrentHashMap<>();

    Readers(
            Readerships readerships,
            Deprecations deprecations,
            Tally tally,
            ReadDays readDays,
            ClaimedReads claimedReads,
            TheDirectory directory,
            ReadSettings settings,
            Decisions decisions) {
        this.readerships = readerships;
        this.deprecations = deprecations;
        this.tally = tally;
        this.readDays = readDays;
        this.claimedReads = claimedReads;
        this.directory = directory;
        this.settings = settings;
        this.decisions = decisions;
    }

    /** Returns true if these reads changed who remains, or what they use. */
    boolean observe(Attribution reads) {
        Map<Reader, Sighting> sightings = reads.sightings;
        claimedReads.add(reads.claimed);
        if (readDays.add(reads.days)) {
            claimedReads.flush();
        }
        tally.add(sightings, reads.counts);
        sightings.forEach((reader, sighting) -> unconfirmed.merge(reader, sighting, Sighting::plus));
        return decideOn(sightings, (readership, reader) -> true);
    }

    /**
     * Flushes the tally, and looks at its reads once more. Another replica may have taken a consumer off a major while a
     * later read of it was only in this one's memory.
     */
    void flush() {
        Map<Reader, Sighting> flushed = new HashMap<>(unconfirmed);
        claimedReads.flush();
        tally.flush();
        // One that a claim has renamed meanwhile must not come back under its old name.
        decideOn(flushed, (readership, reader) -> readership.recalls(reader.consumer(), reader.major()));
        flushed.forEach(unconfirmed::remove);
    }

    @Override
    public void sweep() {
        tally.forEachLapsing(decisions.now().minus(settings.window()), reader -> {
            AtomicReference<Optional<Instant>> nextChange = new AtomicReference<>(Optional.empty());
            deprecations.change(Actor.SYSTEM, reader.contract(), readership -> {
                Tally.History history =
                        requireNonNull(tally.historiesOf(List.of(reader)).get(reader));
                nextChange.set(recount(readership, reader, history).nextChange(history.sighting()));
            });
            return requireNonNull(nextChange.get()).map(time -> time.minus(settings.window()));
        });
    }

    @Override
    public boolean mayHaveWorkBy(Instant time) {
        return tally.anyLapsing(time.minus(settings.window()));
    }

    /** In the current decision, makes a reader what all its reads now amount to. */
    public void recount(Readership readership, ConsumerId consumer, int major) {
        recount(readership, List.of(new Reader(readership.id(), major, consumer)));
    }

    /** In the current decision, gives a consumer's past reads and its notices to its new name. */
    public void follow(Readership readership, ConsumerId from, ConsumerId to) {
        for (int major : readership.majors().numbers()) {
            tally.copy(
                    Map.of(new Reader(readership.id(), major, from), new Reader(readership.id(), major, to)),
                    UnaryOperator.identity());
        }
        readership.deprecations().forEach(id -> deprecations.load(id).readdress(from, to, readership.owner()));
    }

    /** Once that decision is stored, drops what was kept under the old name. */
    public void forget(ContractId contract, ConsumerId consumer) {
        readerships
                .ask(contract, readership -> readership.majors().numbers())
                .orElse(List.of())
                .forEach(major -> forget(new Reader(contract, major, consumer)));
    }

    public void forget(Reader reader) {
        unconfirmed.remove(reader);
        tally.forget(reader);
    }

    void recount(Readership readership, List<Reader> readers) {
        if (!readers.isEmpty()) {
            tally.historiesOf(readers).forEach((reader, history) -> recount(readership, reader, history));
        }
    }

    private ReadWindows recount(Readership readership, Reader reader, Tally.History history) {
        ReadWindows windows = settings.windows(decisions.now(), history.gaps());
        applyOwnersClaim(readership, reader.consumer(), directory::names);
        readership.recount(reader.consumer(), reader.major(), history.sighting(), windows);
        return windows;
    }

    /** Returns true if this is the first that the readership hears of it. */
    private static boolean applyOwnersClaim(Readership readership, ConsumerId consumer, Supplier<Names> names) {
        boolean news = readership.owner().equals(consumer.team())
                && !readership.claimedByOwner(consumer)
                && names.get().namedByClaim(consumer);
        if (news) {
            readership.applyOwnersClaim(consumer, false);
        }
        return news;
    }

    private boolean decideOn(Map<Reader, Sighting> sightings, BiPredicate<Readership, Reader> counts) {
        boolean changed = false;
        for (List<Map.Entry<Reader, Sighting>> ofContract : sightings.entrySet().stream()
                .collect(Collectors.groupingBy(entry -> entry.getKey().contract()))
                .values()) {
            changed |= decisions.decide(Actor.SYSTEM, Boolean.class, () -> {
                Readership readership =
                        readerships.load(ofContract.get(0).getKey().contract());
                return decideOnOneContract(
                        readership,
                        ofContract.stream()
                                .filter(seen -> counts.test(readership, seen.getKey()))
                                .toList());
            });
        }
        return changed;
    }

    private boolean decideOnOneContract(Readership readership, List<Map.Entry<Reader, Sighting>> sightings) {
        ReadWindows usual = settings.windows(decisions.now(), ReadWindows.Gaps.NONE);
        Supplier<Names> names = SingletonSupplier.of(directory::names)::obtain;
        List<Reader> withHistory = new ArrayList<>();
        boolean changed = false;
        for (Map.Entry<Reader, Sighting> seen : sightings) {
            Reader reader = seen.getKey();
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
            tally.flush();
            deprecations.follow(readership);
        }
        return changed || !withHistory.isEmpty();
    }
}
