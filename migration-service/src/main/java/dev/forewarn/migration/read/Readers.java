package dev.forewarn.migration.read;

import dev.forewarn.engine.model.FieldNames;
import dev.forewarn.events.ReaderEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.migration.deprecation.Deprecations;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.migration.readership.Sighting;
import dev.forewarn.migration.tally.ReadSettings;
import dev.forewarn.migration.tally.Reader;
import dev.forewarn.migration.tally.Tally;
import dev.forewarn.platform.consumer.Roster;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Keeps each readership in step with the tally: readers appear, lose fields, lapse and change their names. */
@Component
@Order(Readers.SWEEP_ORDER)
public class Readers implements Sweep {
    /** Sweeps that look for reads come before this one, and those that decide from them after. */
    public static final int SWEEP_ORDER = 100;

    private final Readerships readerships;
    private final Deprecations deprecations;
    private final Tally tally;
    private final ReadSettings settings;
    private final Decisions decisions;
    private final Map<Reader, Sighting> unconfirmed = new ConcurrentHashMap<>();

    Readers(
            Readerships readerships,
            Deprecations deprecations,
            Tally tally,
            ReadSettings settings,
            Decisions decisions) {
        this.readerships = readerships;
        this.deprecations = deprecations;
        this.tally = tally;
        this.settings = settings;
        this.decisions = decisions;
    }

    void observe(Map<Reader, Sighting> sightings) {
        sightings.forEach((reader, sighting) -> unconfirmed.merge(reader, sighting, Sighting::plus));
        decideOn(sightings);
    }

    /**
     * Flushes the tally, and looks at its reads once more. Another replica may have taken a consumer off a major while a
     * later read of it was only in this one's memory.
     */
    void flush() {
        Map<Reader, Sighting> flushed = new HashMap<>(unconfirmed);
        tally.flush();
        decideOn(flushed);
        flushed.forEach(unconfirmed::remove);
    }

    @Override
    public void sweep() {
        tally.forEachLapsing(
                settings.horizon(decisions.now()),
                reader -> deprecations.change(
                        Actor.SYSTEM,
                        reader.contract(),
                        readership -> recount(readership, reader.consumer(), reader.major())));
    }

    /** In the current decision, makes a reader what all its reads now amount to. */
    public void recount(Readership readership, ConsumerId consumer, int major) {
        Instant now = decisions.now();
        readership.recount(
                consumer,
                major,
                tally.sightingOf(new Reader(readership.id(), major, consumer)),
                settings.horizon(now),
                now);
    }

    /** In the current decision, gives a consumer's past reads and its notices to its new name. */
    public void follow(Readership readership, ConsumerId from, ConsumerId to) {
        for (int major : readership.majors().numbers()) {
            tally.copy(
                    new Reader(readership.id(), major, from),
                    new Reader(readership.id(), major, to),
                    UnaryOperator.identity());
        }
        readership.deprecations().forEach(id -> deprecations.load(id).readdress(from, to, readership.owner()));
    }

    /** Once that decision is stored, drops what was kept under the old name. */
    public void forget(ContractId contract, ConsumerId consumer) {
        unconfirmed
                .keySet()
                .removeIf(reader ->
                        reader.contract().equals(contract) && reader.consumer().equals(consumer));
        readerships
                .ask(contract, readership -> readership.majors().numbers())
                .orElse(List.of())
                .forEach(major -> tally.forget(new Reader(contract, major, consumer)));
    }

    /** In the current decision, moves the readers of a major to the one that has replaced it in place. */
    public void carryOver(Readership readership, int major, int successor, Instant at) {
        FieldNames fields = readership.majors().fieldNames(successor);
        for (ConsumerId consumer : readership.roster().readers(major).keySet()) {
            tally.copy(
                    new Reader(readership.id(), major, consumer),
                    new Reader(readership.id(), successor, consumer),
                    past -> past.carriedOverTo(fields));
            readership.remove(consumer, major, ReaderEvent.Departure.CARRIED_OVER, null, at);
            // The registry has moved it over too, so it must hear of this reader even if its reads have just lapsed.
            readership.see(consumer, successor, new Roster.Observed(List.of(), true));
            recount(readership, consumer, successor);
        }
    }

    private void decideOn(Map<Reader, Sighting> sightings) {
        sightings.entrySet().stream()
                .collect(Collectors.groupingBy(entry -> entry.getKey().contract()))
                .values()
                .forEach(ofContract -> decisions.decide(Actor.SYSTEM, () -> decideOnOneContract(ofContract)));
    }

    private void decideOnOneContract(List<Map.Entry<Reader, Sighting>> sightings) {
        Readership readership = readerships.load(sightings.get(0).getKey().contract());
        Instant horizon = settings.horizon(decisions.now());
        boolean changed = false;
        for (Map.Entry<Reader, Sighting> seen : sightings) {
            changed |=
                    readership.observe(seen.getKey().consumer(), seen.getKey().major(), seen.getValue(), horizon);
        }
        if (changed) {
            // The reads behind an event must not be lost, or its reader would lapse too soon.
            tally.flush();
            deprecations.follow(readership);
        }
    }
}
