package dev.forewarn.simulation.oracle;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A proposal, with what it would break and since when. */
public final class OracleProposal {
    final String id;
    final Instant openedAt;
    final Map<String, Instant> brokenSince = new TreeMap<>();

    VersionShape shape;
    /** What all versions that it was judged against have promised. */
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

    /** R9: a retired field has had its notice. */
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
