package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.table.Cells;
import java.util.Map;

/**
 * A CSV record or a JSON object.
 *
 * @param line where it starts, counting from 1
 * @param cells its values by the {@link Cells#key} of their column
 */
record LogRow(long line, Map<String, String> cells) {

    boolean has(String key) {
        return cells.containsKey(key);
    }

    /** Returns an empty string if the column is missing, blank or null. */
    String get(String key) {
        return Cells.value(cells.getOrDefault(key, ""));
    }
}
