package dev.forewarn.cli.data;

import dev.forewarn.engine.quality.Dataset;
import dev.forewarn.engine.quality.Outcome;
import dev.forewarn.engine.quality.Severity;
import dev.forewarn.engine.quality.Verdict;
import dev.forewarn.engine.quality.Violation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Feeds one file's rows to a validator, counts those that are rejected, and keeps some to show as samples. */
final class FileValidation {
    private static final int LONGEST_ROW = 200;

    private final Dataset dataset;
    private final Severity failOn;
    private final int samples;
    private final @Nullable RejectsFile rejects;
    private final Map<String, Integer> sampled = new HashMap<>();
    private final Map<Long, String> rows = new HashMap<>();
    private final Set<Long> crowded = new HashSet<>();
    private long lastLine;
    private long rejected;

    FileValidation(Dataset dataset, Severity failOn, int samples, @Nullable RejectsFile rejects) {
        this.dataset = dataset;
        this.failOn = failOn;
        this.samples = samples;
        this.rejects = rejects;
    }

    void take(DataRow row) {
        Verdict verdict = dataset.add(row.datum(), row.line());
        if (row.line() == lastLine && rows.containsKey(lastLine)) {
            crowded.add(lastLine);
        }
        lastLine = row.line();
        for (Violation violation : verdict.violations()) {
            if (sampled.getOrDefault(violation.rule(), 0) < samples) {
                sampled.merge(violation.rule(), 1, Integer::sum);
                String text = String.join(" | ", row.cells().get());
                rows.put(row.line(), text.length() > LONGEST_ROW ? text.substring(0, LONGEST_ROW) + "…" : text);
            }
        }
        if (verdict.fails(failOn)) {
            rejected++;
            if (rejects != null) {
                rejects.add(row, verdict);
            }
        }
    }

    long rejected() {
        return rejected;
    }

    List<Outcome.Sample> samplesOf(Outcome outcome) {
        return outcome.status() == Outcome.Status.FAILED
                ? outcome.samples().stream().limit(samples).toList()
                : List.of();
    }

    /** Returns a sample's row, or null if its line holds several records, or the row broke no rule by itself. */
    @Nullable
    String rowOf(Outcome.Sample sample) {
        return crowded.contains(sample.line()) ? null : rows.get(sample.line());
    }
}
