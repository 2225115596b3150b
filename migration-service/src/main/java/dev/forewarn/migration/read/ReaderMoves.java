package dev.forewarn.migration.read;

import dev.forewarn.events.DormantReader;
import dev.forewarn.events.ReaderEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.consumer.ConsumerRoster;
import dev.forewarn.migration.readership.MajorOrField;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.migration.store.ReadStore;
import dev.forewarn.migration.store.ReaderKey;
import dev.forewarn.model.FieldNames;
import dev.forewarn.model.FieldPath;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Has past reads count for another major or field. Each method runs in the current decision. */
@Component
public class ReaderMoves {
    private final Readerships readerships;
    private final ReaderTracker readers;
    private final ReadStore readStore;

    ReaderMoves(Readerships readerships, ReaderTracker readers, ReadStore readStore) {
        this.readerships = readerships;
        this.readers = readers;
        this.readStore = readStore;
    }

    /** Moves the readers of a major to the one that has replaced it in place (N4). */
    public void carryOver(Readership readership, int major, int successor, Instant at) {
        Set<ConsumerId> active = readership.roster().readers(major).keySet();
        List<ReaderKey> old = readersOf(readership, major);
        List<ReaderKey> carried = copy(old, readership, successor);
        for (ReaderKey reader : old) {
            readership.remove(reader.consumer(), major, ReaderEvent.Departure.CARRIED_OVER, null, at);
            if (active.contains(reader.consumer())) {
                // The registry has moved it over too, so it must hear of this reader even if its reads have just
                // lapsed.
                readership.noteReader(reader.consumer(), successor, new ConsumerRoster.Observed(List.of(), true));
            }
        }
        readers.recount(readership, carried);
    }

    /** Gives a major the readers of another contract's major, which is served at the same place (P12). */
    public void adopt(Readership readership, int major, ContractId other, int itsMajor) {
        // Under the other's lock, so that a reader which it sees next finds this major in the log.
        List<ReaderKey> theirs = readersOf(readerships.load(other), itsMajor);
        readers.recount(readership, copy(theirs, readership, major));
    }

    /**
     * Carries a reader with no subscription over after its {@code READY} (R3): its past reads of a major or a field count for
     * the successor too, and on a major from the time of its answer. One that subscribes to the next major has said itself
     * what it uses there.
     *
     * @param replacement of the field, if the target is one
     */
    public void moveOn(
            Readership readership, ConsumerId consumer, MajorOrField target, @Nullable String replacement, Instant at) {
        ReaderKey reader = new ReaderKey(readership.id(), target.major(), consumer);
        String field = target.field();
        if (field == null) {
            readership
                    .majors()
                    .liveSuccessorOf(target.major())
                    .filter(successor -> readership.claimedByOwner(consumer)
                            || !readership.roster().subscribes(consumer, successor))
                    .ifPresent(successor -> {
                        List<ReaderKey> moved = copy(List.of(reader), readership, successor);
                        moved.forEach(one -> readStore.renew(one, at));
                        readers.recount(readership, moved);
                    });
        } else if (replacement != null) {
            FieldNames names = readership.majors().fieldNames(target.major());
            Predicate<String> reaches =
                    name -> names.knows(name) && names.reachOf(List.of(name)).test(FieldPath.parse(field));
            readStore.copy(Map.of(reader, reader), name -> reaches.test(name) ? replacement : name);
        }
    }

    /** A read of a field that the major lacks then stands for all. */
    private List<ReaderKey> copy(List<ReaderKey> from, Readership readership, int major) {
        Map<ReaderKey, ReaderKey> copies = new LinkedHashMap<>();
        from.forEach(reader -> copies.put(reader, new ReaderKey(readership.id(), major, reader.consumer())));
        FieldNames fields = readership.majors().fieldNames(major);
        readStore.copy(copies, name -> fields.knows(name) ? name : ConsumerRoster.ALL_FIELDS);
        return List.copyOf(copies.values());
    }

    /** The dormant ones too. */
    private static List<ReaderKey> readersOf(Readership readership, int major) {
        ConsumerRoster roster = readership.roster();
        return Stream.concat(
                        roster.readers(major).keySet().stream(),
                        roster.dormant(major).stream().map(DormantReader::id))
                .map(consumer -> new ReaderKey(readership.id(), major, consumer))
                .toList();
    }
}
