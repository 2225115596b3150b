package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.table.DelimitedLayout;
import dev.forewarn.cli.table.TableException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Reads the rows of a query log in a delimited file. */
final class CsvRows {

    private final DelimitedLayout layout;

    private CsvRows(DelimitedLayout layout) {
        this.layout = layout;
    }

    static CsvRows layoutOf(String head, LogColumns columns) {
        Set<String> closest = Set.of();
        for (DelimitedLayout candidate : DelimitedLayout.candidates(head)) {
            if (PostgresLog.isCsvRecord(candidate.keys())) {
                return new CsvRows(
                        new DelimitedLayout(candidate.delimiter(), PostgresLog.CSV_COLUMNS, candidate.linesAbove()));
            }
            Set<String> keys = new HashSet<>(candidate.keys());
            if (columns.suffice(keys)) {
                Optional<String> mistake = columns.unmapped(keys);
                if (mistake.isPresent()) {
                    throw new TableException(candidate.linesAbove() + 1, mistake.get());
                }
                return new CsvRows(candidate);
            }
            closest = closest.isEmpty() && (columns.hasQueries(keys) || columns.has(keys, ColumnRole.USER))
                    ? keys
                    : closest;
        }
        throw new TableException(columns.whatIsMissing(closest));
    }

    void read(BufferedReader text, Consumer<LogRow> rows, ExportListener listener) throws IOException {
        List<String> keys = layout.keys();
        layout.read(text, (cells, line) -> {
            if (cells.size() > keys.size() && !keys.equals(PostgresLog.CSV_COLUMNS)) {
                listener.skipped(line, DelimitedLayout.SURPLUS);
            } else {
                rows.accept(new LogRow(line, DelimitedLayout.byKey(keys, cells)));
            }
        });
    }
}
