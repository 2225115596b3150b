package dev.forewarn.lifecycle.gate;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.Wording;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** R7: while a source of reads that is expected to report on a contract is silent, readers may be missing, so retiring takes a written reason. */
public final class StaleSourcePolicy {
    private final TreeMap<String, Instant> lastReports = new TreeMap<>();

    public void add(String source, Instant lastReport) {
        lastReports.put(source, lastReport);
    }

    public void remove(String source) {
        lastReports.remove(source);
    }

    public Set<String> names() {
        return new TreeSet<>(lastReports.keySet());
    }

    public List<Blocker> blockers() {
        return lastReports.entrySet().stream()
                .map(stale -> Blocker.general(
                        Blocker.Reason.SOURCE_STALE,
                        null,
                        "the source '%s' %s, so readers may be missing"
                                .formatted(stale.getKey(), Wording.silence(stale.getValue()))))
                .toList();
    }
}
