package dev.forewarn.simulation.oracle;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The acknowledged reads that must still count (R3). */
final class OracleReads {
    private static final Duration WINDOW = Duration.ofDays(35);

    private final List<Read> durable = new ArrayList<>();
    /** Only a reader's first read of a day is promised to be durable at once. The others are once they are flushed. */
    private final List<Read> inMemory = new ArrayList<>();

    private final Set<List<Object>> days = new HashSet<>();

    /**
     * @param fields empty where it named none
     * @param sureFrom when the migration service must have had it
     */
    record Read(String consumer, int major, Set<String> fields, Instant at, Instant sureFrom) {

        Read movedTo(String newConsumer, int newMajor, Set<String> newFields, Instant now) {
            return new Read(newConsumer, newMajor, newFields, at, now);
        }
    }

    void add(Read read) {
        boolean first = days.add(List.of(read.consumer, read.major, LocalDate.ofInstant(read.at, ZoneOffset.UTC)));
        (first ? durable : inMemory).add(read);
    }

    void flush(Instant now) {
        inMemory.forEach(read -> durable.add(read.movedTo(read.consumer, read.major, read.fields, now)));
        inMemory.clear();
    }

    void loseMemory() {
        inMemory.clear();
    }

    Stream<Read> counting(Instant now) {
        Instant horizon = now.minus(WINDOW);
        return durable.stream().filter(read -> read.at.isAfter(horizon));
    }

    void clear(String consumer, int major, Instant upTo) {
        Predicate<Read> cleared =
                read -> ConsumerNames.same(read.consumer, consumer) && read.major == major && !read.at.isAfter(upTo);
        durable.removeIf(cleared);
        inMemory.removeIf(cleared);
    }

    void rename(String from, String to) {
        loseMemory();
        durable.replaceAll(
                read -> read.consumer.equals(from) ? read.movedTo(to, read.major, read.fields, read.sureFrom) : read);
    }

    /** Moves readers to the major that replaced theirs. One that names a removed field then uses all (N4). */
    void carryOver(int major, VersionShape successor, Instant heardUpTo, Instant now) {
        loseMemory();
        durable.removeIf(read -> read.major == major && read.sureFrom.isAfter(heardUpTo));
        durable.replaceAll(read -> read.major != major
                ? read
                : read.movedTo(
                        read.consumer,
                        successor.major(),
                        successor.fields().keySet().containsAll(read.fields) ? read.fields : VersionShape.NAMES,
                        now));
    }
}
