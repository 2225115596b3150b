package dev.forewarn.simulation.oracle;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All that has happened to the contract. Users choose their next step from it. */
public final class Ledger {
    private static final Duration SOURCE_STALE_AFTER = Duration.ofDays(2);

    final TreeMap<Integer, Major> majors = new TreeMap<>();
    final Map<String, Proposal> proposals = new LinkedHashMap<>();
    final Map<String, Deprecation> deprecations = new LinkedHashMap<>();
    final Usage usage = new Usage();
    final Notices notices = new Notices();

    String owner = "";
    boolean handedOver;
    Instant staleFrom = Instant.MAX;

    Ledger() {}

    public String owner() {
        return owner;
    }

    /** Whether a team has given all that it had to another. */
    public boolean handedOver() {
        return handedOver;
    }

    public List<Major> majors() {
        return List.copyOf(majors.values());
    }

    /** The highest that is live, or else the highest. */
    public Major current() {
        return majors.descendingMap().values().stream()
                .filter(Major::live)
                .findFirst()
                .orElseGet(() -> majors.lastEntry().getValue());
    }

    public List<Proposal> proposals() {
        return List.copyOf(proposals.values());
    }

    public List<Deprecation> deprecations() {
        return List.copyOf(deprecations.values());
    }

    public List<Notice> notices() {
        return notices.all();
    }

    Major major(int number) {
        return requireNonNull(majors.get(number));
    }

    Proposal proposalIn(Fact fact) {
        return requireNonNull(proposals.get(fact.text("/proposal")));
    }

    Deprecation deprecationIn(Fact fact) {
        return requireNonNull(deprecations.get(fact.text("/deprecation")));
    }

    /** P3: its own major, or the current one for a new major. */
    Major baselineOf(Shape shape) {
        return majors.getOrDefault(shape.major(), current());
    }

    void noteSourceReport(Instant at) {
        staleFrom = at.plus(SOURCE_STALE_AFTER);
    }
}
