package dev.forewarn.simulation.oracle;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The oracle's model of a proposal, with what it would break and since when. */
public final class OracleProposal {
    final String id;
    final Instant openedAt;
    final Map<String, Instant> brokenSince = new TreeMap<>();

    VersionShape shape;
    /** The terms that all versions it was compared with have promised. */
    VersionShape.Terms terms;

    boolean inPlace;
    boolean open = true;
    private @Nullable OracleMajor baseline;

    OracleProposal(String id, Instant openedAt, VersionShape shape, VersionShape.Terms terms) {
        this.id = id;
        this.openedAt = openedAt;
        this.shape = shape;
        this.terms = terms;
    }

    public String id() {
        return id;
    }

    public VersionShape shape() {
        return shape;
    }

    public boolean open() {
        return open;
    }

    /** A retired field does not count as broken, because it has had its notice (R9). */
    boolean breaks(String item) {
        return brokenSince.containsKey(item) && baseline != null && !baseline.retiredFields.contains(item);
    }

    void compareWith(OracleMajor major, Instant now) {
        Set<String> broken = shape.breaks(major.latest);
        brokenSince.keySet().retainAll(major.equals(baseline) && major.live ? broken : Set.of());
        broken.forEach(item -> brokenSince.putIfAbsent(item, now));
        terms = terms.least(major.latest.terms());
        baseline = major;
    }
}
