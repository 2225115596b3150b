package dev.forewarn.cli.querylog;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What became of an import's rows. It keeps counts and the first few lines of each problem, whatever the log's size. */
final class ImportSummary {

    private static final int LINES_KEPT = 20;

    /** The rows of one file that share a problem. */
    record Problem(String file, String reason, long count, List<Long> lines) {}

    private record Kind(String file, String reason) {}

    private final Map<Kind, Problem> problems = new LinkedHashMap<>();
    private long queries;
    private long failed;
    private long unparsed;
    private long skipped;
    private long reads;

    void query() {
        queries++;
    }

    void failedQuery() {
        failed++;
    }

    void read() {
        reads++;
    }

    void unparsedQuery(String file, long line, String reason) {
        unparsed++;
        note(file, line, reason);
    }

    void skippedRow(String file, long line, String reason) {
        skipped++;
        note(file, line, reason);
    }

    private void note(String file, long line, String reason) {
        problems.merge(new Kind(file, reason), new Problem(file, reason, 1, List.of(line)), (known, added) -> {
            List<Long> lines = known.lines();
            if (lines.size() < LINES_KEPT) {
                lines = new ArrayList<>(lines);
                lines.add(line);
            }
            return new Problem(file, reason, known.count() + 1, lines);
        });
    }

    long queries() {
        return queries;
    }

    long failed() {
        return failed;
    }

    long unparsed() {
        return unparsed;
    }

    long skipped() {
        return skipped;
    }

    long reads() {
        return reads;
    }

    List<Problem> problems() {
        return List.copyOf(problems.values());
    }
}
