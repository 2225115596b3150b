package dev.forewarn.simulation.oracle;

import static dev.forewarn.simulation.oracle.BrokenRuleError.require;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The oracle's model of a deprecation: the announced end of a major or of a field. */
public final class OracleDeprecation {
    final String id;
    final int major;
    /** The deprecated field, or {@link VersionShape#WHOLE}. */
    final String item;

    final Instant announcedAt;
    final VersionShape.Terms terms;
    /** Each sunset, by when it was set. */
    private final TreeMap<Instant, Instant> sunsets = new TreeMap<>();

    State state = State.ANNOUNCED;

    @Nullable
    StoredFact request;

    public enum State {
        ANNOUNCED,
        RETIRED,
        CANCELLED
    }

    OracleDeprecation(StoredFact announced, VersionShape.Terms terms) {
        String field = announced.optional("/target/field");
        this.id = announced.text("/deprecation");
        this.major = announced.number("/target/major");
        this.item = field == null ? VersionShape.WHOLE : VersionShape.fieldAt(field);
        this.announcedAt = announced.at();
        this.terms = terms;
        sunsets.put(announcedAt, announced.time("/timeline/sunset"));
        Duration least = Duration.ofDays(field == null ? terms.deprecationDays() : terms.noticeDays());
        require(!sunset().isBefore(announcedAt.plus(least)), "A sunset is too soon", announced, terms);
    }

    public String id() {
        return id;
    }

    public State state() {
        return state;
    }

    public Instant sunset() {
        return sunsets.lastEntry().getValue();
    }

    /** Returns the sunset that was in force at this time, or null if there was none yet. */
    @Nullable
    Instant sunsetAsOf(Instant time) {
        Map.Entry<Instant, Instant> set = sunsets.floorEntry(time);
        return set == null ? null : set.getValue();
    }

    void setSunset(Instant at, Instant sunset) {
        require(!sunset.isBefore(sunset()), "A sunset was brought forward", this, sunset);
        sunsets.put(at, sunset);
    }

    Instant announcementStands() {
        return announcedAt.plus(Duration.ofDays(terms.noticeDays()));
    }

    @Override
    public String toString() {
        return "%s of %s of v%d, from %s to %s".formatted(id, item, major, announcedAt, sunset());
    }
}
