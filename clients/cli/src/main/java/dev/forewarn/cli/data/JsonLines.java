package dev.forewarn.cli.data;

import dev.forewarn.cli.table.RowLimit;
import dev.forewarn.cli.table.TableException;
import dev.forewarn.engine.quality.Datum;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.function.Consumer;

/** Reads the records of JSON Lines. A line that is not JSON spoils only its own record. */
final class JsonLines {

    private JsonLines() {}

    /** Tells JSON Lines from one indented document, whose second line never opens an object in the first column. */
    static boolean startLike(String head) {
        List<String> lines =
                head.lines().filter(line -> !line.isBlank()).limit(2).toList();
        return lines.size() == 2
                && lines.get(0).stripLeading().startsWith("{")
                && (lines.get(0).stripTrailing().endsWith("}") || lines.get(1).startsWith("{"));
    }

    static void read(Reader text, Consumer<DataRow> rows) throws IOException {
        RowLimit limit = new RowLimit(text);
        BufferedReader lines = new BufferedReader(limit);
        long number = 1;
        try {
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                limit.rowEnded();
                // Files that were joined end to end have a byte-order mark at each seam.
                String json = line.startsWith("\ufeff") ? line.substring(1) : line;
                if (!json.isBlank()) {
                    rows.accept(DataRow.ofJson(number, Datum.json(json), () -> json));
                }
            }
        } catch (RowLimit.ExceededException e) {
            throw new TableException(number, "this line is too long for one record. Is the file JSON Lines?");
        }
    }
}
