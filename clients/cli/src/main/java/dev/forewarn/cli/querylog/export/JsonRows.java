package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.table.JsonStream;
import dev.forewarn.cli.table.TableException;
import java.io.Reader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads the rows of JSON Lines, or of one JSON array. A nested value stays JSON text, as it is in a CSV cell. */
final class JsonRows {

    private static final int MOST_KEYS = 10_000;

    private JsonRows() {}

    /** Objects leave out what is null, so whether a column is missing shows only at the end. */
    static void read(Reader text, LogColumns columns, Consumer<LogRow> rows, ExportListener listener) {
        Set<String> keys = new HashSet<>();
        JsonStream.read(text, (value, line) -> {
            if (value.isObject()) {
                LogRow row = new LogRow(line, JsonStream.cells(value));
                if (keys.size() < MOST_KEYS) {
                    keys.addAll(row.cells().keySet());
                }
                rows.accept(row);
            } else {
                listener.skipped(line, "not a JSON object");
            }
        });
        if (!keys.isEmpty() && !columns.hasQueries(keys)) {
            throw new TableException(columns.whatIsMissing(keys));
        }
        // A column for errors is absent when nothing failed.
        Map<ColumnRole, String> expected = new HashMap<>(columns.mapping());
        expected.remove(ColumnRole.ERROR);
        new LogColumns(expected)
                .unmapped(keys)
                .filter(mistake -> !keys.isEmpty())
                .ifPresent(mistake -> {
                    throw new TableException(mistake);
                });
    }
}
