package dev.forewarn.engine.change;

import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.ListedConsumer;
import dev.forewarn.engine.model.Terms;
import dev.forewarn.engine.wire.Policy;
import dev.forewarn.engine.wire.Wire;
import dev.forewarn.engine.wire.WireComparison;
import dev.forewarn.engine.wire.WireSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares versions of a contract. */
public final class Changes {

    private Changes() {}

    public static Comparison compare(DataContract old, DataContract candidate) {
        return compare(List.of(old), candidate, Options.DEFAULTS);
    }

    /**
     * Finds the differences from the last of {@code earlier}, and checks that version's compatibility level.
     *
     * @param earlier oldest first; all but the last matter only to transitive levels
     */
    public static Comparison compare(List<DataContract> earlier, DataContract candidate, Options options) {
        if (earlier.isEmpty()) {
            throw new IllegalArgumentException("a comparison needs an earlier version");
        }
        DataContract old = earlier.get(earlier.size() - 1);
        Report report =
                new Report(old.models().size() == 1 && candidate.models().size() == 1);
        Terms terms = old.terms().over(options.defaults());
        new ModelChanges(report, old, candidate, options.locationMayMove()).compare();
        TermChanges.compare(report, terms, candidate.terms().over(options.defaults()));
        ServiceLevelChanges.compare(report, old, candidate);
        metadata(report, old, candidate);
        if (old.wire() != null && candidate.wire() == null && old.format().equals(candidate.format())) {
            report.changed(
                    Rule.DECLARATION_DROPPED, null, "wire schema", old.wire().format(), null);
        }
        if (old.wire() == null || candidate.wire() == null) {
            return report.finish(null);
        }
        WireChanges.compare(report, old.wire(), candidate.wire());
        return report.finish(WireChanges.levelFailure(terms.compatibility(), earlier, candidate.wire()));
    }

    /** Both directions' verdicts, where the two contracts have wire schemas of one format. */
    public static Optional<WireComparison> wire(DataContract old, DataContract candidate, Policy policy) {
        WireSchema before = old.wire();
        WireSchema after = candidate.wire();
        return before == null || after == null || before.format() != after.format()
                ? Optional.empty()
                : Optional.of(Wire.compare(before, after, policy));
    }

    private static void metadata(Report report, DataContract old, DataContract candidate) {
        if (!Objects.equals(old.proposedSunset(), candidate.proposedSunset())) {
            report.changed(Rule.SUNSET_CHANGED, null, "end of life", old.proposedSunset(), candidate.proposedSunset());
        }
        report.metadata(null, "title", old.title(), candidate.title());
        report.metadata(null, "description", old.description(), candidate.description());
        report.metadata(null, "contact", old.contact(), candidate.contact());
        if (old.owner() != null && candidate.owner() != null) {
            report.metadata(null, "owner", old.owner(), candidate.owner());
        }
        report.metadata(null, "list of consumers", consumers(old), consumers(candidate));
        Map<String, String> before = new HashMap<>(old.notes());
        Map<String, String> after = new HashMap<>(candidate.notes());
        // ODCS requires a status, so a contract gains the usual one merely by being written in ODCS.
        before.remove("status", "\"active\"");
        after.remove("status", "\"active\"");
        report.notes(null, "", before, after);
    }

    private static @Nullable String consumers(DataContract contract) {
        Set<String> names = new TreeSet<>();
        for (ListedConsumer consumer : contract.consumers()) {
            names.add(consumer.use() == null ? consumer.team() : consumer.team() + " (" + consumer.use() + ")");
        }
        return names.isEmpty() ? null : String.join(", ", names);
    }
}
