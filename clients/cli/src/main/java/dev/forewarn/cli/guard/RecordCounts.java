package dev.forewarn.cli.guard;

import dev.forewarn.client.Health;
import dev.forewarn.engine.quality.Severity;
import dev.forewarn.engine.quality.Verdict;
import dev.forewarn.engine.quality.Violation;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts records and their violations. It holds nothing of their data but the newest event time. */
final class RecordCounts {

    private static final int MOST_RULES = 1000;
    private static final int LONGEST_TEXT = 300;

    private final Map<Rule, Long> broken = new HashMap<>();
    private long records;
    private long rejected;
    private int mostErrors;
    private @Nullable Instant newest;

    private record Rule(String id, @Nullable String field, Severity severity, String message) {}

    /** @param eventTime counts only for a record that reaches the consumers */
    void add(Verdict verdict, @Nullable Instant eventTime) {
        records++;
        if (verdict.rejected()) {
            rejected++;
        } else if (eventTime != null) {
            see(eventTime);
        }
        if (!verdict.passed()) {
            mostErrors = Math.max(mostErrors, verdict.count(Severity.ERROR));
            for (Violation one : verdict.violations()) {
                broken.merge(
                        new Rule(one.rule(), RecordValidator.fieldOf(one), one.severity(), one.message()),
                        1L,
                        Long::sum);
            }
        }
    }

    void add(RecordCounts other) {
        records += other.records;
        rejected += other.rejected;
        mostErrors = Math.max(mostErrors, other.mostErrors);
        other.broken.forEach((rule, count) -> broken.merge(rule, count, Long::sum));
        if (other.newest != null) {
            see(other.newest);
        }
    }

    long records() {
        return records;
    }

    long rejected() {
        return rejected;
    }

    /** Returns the broken rules, the most severe first. */
    List<Health.Violation> violations() {
        return broken.entrySet().stream()
                .sorted(Comparator.comparing(
                                (Map.Entry<Rule, Long> one) -> one.getKey().severity())
                        .thenComparing(Map.Entry::getValue)
                        .reversed())
                .limit(MOST_RULES)
                .map(one -> violation(one.getKey(), one.getValue()))
                .toList();
    }

    Health.Observation observation(RecordValidator rules, String id, boolean withheld) {
        return new Health.Observation(
                rules.contract(),
                rules.major(),
                rules.model().name(),
                id,
                records,
                rejected,
                withheld,
                mostErrors,
                newest,
                violations());
    }

    /** Keeps the newest event time. One before 1970 counts as 1970, because the server takes no earlier time. */
    private void see(Instant time) {
        if (newest == null || time.isAfter(newest)) {
            newest = time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time;
        }
    }

    private static Health.Violation violation(Rule rule, long count) {
        String field = rule.field();
        return new Health.Violation(
                RecordValidator.shortened(rule.id(), LONGEST_TEXT),
                field == null || field.length() > LONGEST_TEXT ? null : field,
                rule.severity().name(),
                count,
                RecordValidator.shortened(rule.message(), LONGEST_TEXT));
    }
}
