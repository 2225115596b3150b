package dev.forewarn.simulation.promise;

import java.time.Instant;
import java.util.Set;
import java.util.TreeSet;

/** Some fields that a consumer really depends on, and the evidence of that which Forewarn was given. */
final class RealUse {
    /** The consumer's name without its team, which can change. */
    final String consumer;

    final Evidence evidence;
    final Set<String> fields;
    final Instant since;
    final Instant countsUntil;

    int major;
    /** Whether Forewarn said that it had the evidence. */
    boolean acknowledged;
    /** When the report of a read was answered. A gate that passes before then cannot have relied on it. */
    Instant answeredAt;
    /** Whether the consumer has said that it can do without this major. */
    boolean givenUp;

    boolean dismissed;

    enum Evidence {
        SUBSCRIPTION,
        READ_OF_FIELDS,
        /** The report names no field, as that of a consumer group. */
        READ
    }

    RealUse(String consumer, int major, Set<String> fields, Evidence evidence, Instant since, Instant countsUntil) {
        this.consumer = consumer;
        this.major = major;
        this.fields = new TreeSet<>(fields);
        this.evidence = evidence;
        this.since = since;
        this.answeredAt = since;
        this.countsUntil = countsUntil;
    }

    RealUse copyOn(int successor) {
        RealUse copy = new RealUse(consumer, successor, fields, evidence, since, countsUntil);
        copy.acknowledged = acknowledged;
        copy.answeredAt = answeredAt;
        copy.dismissed = dismissed;
        return copy;
    }

    @Override
    public String toString() {
        return "%s uses %s of v%d, by its %s of %s".formatted(consumer, fields, major, evidence, since);
    }
}
