package dev.forewarn.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.engine.quality.Verdict;
import dev.forewarn.engine.quality.Violation;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** The file of rejected rows: CSV if its name says so, and otherwise JSON Lines. */
final class RejectsFile implements AutoCloseable {
    static final List<String> OWN_COLUMNS = List.of("forewarn_line", "forewarn_violations");

    private static final Pattern FORMULA = Pattern.compile("\\s*+[-+=@]|[\\t\\r]");

    private final Path file;
    private final Writer out;
    private final boolean csv;
    private CSVFormat format = CSVFormat.RFC4180;
    private boolean started;

    RejectsFile(Path file) {
        this.file = file;
        this.csv = file.toString().toLowerCase(Locale.ROOT).endsWith(".csv");
        try {
            // Unlike Files.newBufferedWriter, this does not fail on half a surrogate pair.
            this.out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
        } catch (IOException e) {
            throw CommandFailure.file("write", file, e);
        }
    }

    void add(DataRow row, Verdict verdict) {
        try {
            if (csv) {
                writeCsv(row, verdict);
            } else {
                out.write(json(row, verdict) + "\n");
            }
        } catch (IOException e) {
            throw CommandFailure.file("write", file, e);
        }
    }

    private void writeCsv(DataRow row, Verdict verdict) throws IOException {
        List<String> columns = row.columns().isEmpty() ? List.of("row") : row.columns();
        if (!started) {
            started = true;
            // The input's delimiter is kept, because it implies the decimal mark to a spreadsheet and to us.
            format = format.builder().setDelimiter(row.delimiter()).get();
            // The byte-order mark tells a spreadsheet that the file is UTF-8.
            out.write('\ufeff');
            print(OWN_COLUMNS, columns, columns.size());
        }
        String why = verdict.violations().stream()
                .map(violation -> violation.rule() + " " + violation.message())
                .collect(Collectors.joining("; "));
        print(List.of(String.valueOf(row.line()), why), row.cells().get(), columns.size());
    }

    private void print(List<String> own, List<String> cells, int width) throws IOException {
        Stream<String> padding = Stream.generate(() -> "").limit(Math.max(0, width - cells.size()));
        format.printRecord(
                out,
                Stream.of(own.stream(), cells.stream(), padding)
                        .flatMap(part -> part)
                        .map(RejectsFile::inert)
                        .toArray());
    }

    /** Escapes a cell that a spreadsheet would run as a formula. A signed number is safe. */
    private static String inert(String cell) {
        boolean number = DecimalMark.POINT.read(cell) != null || DecimalMark.COMMA.read(cell) != null;
        return FORMULA.matcher(cell).lookingAt() && !number ? "'" + cell : cell;
    }

    private static ObjectNode json(DataRow row, Verdict verdict) {
        ObjectNode json = Output.object().put("line", row.line());
        ArrayNode violations = json.putArray("violations");
        verdict.violations()
                .forEach(violation -> violations
                        .addObject()
                        .put("rule", violation.rule())
                        .put("severity", violation.severity().name())
                        .put("message", violation.message())
                        .put("found", violation.found()));
        List<String> cells = row.cells().get();
        boolean readable = verdict.violations().stream()
                .noneMatch(violation -> violation.rule().equals(Violation.UNREADABLE));
        if (row.columns().isEmpty()) {
            return readable ? json.putRawValue("row", new RawValue(cells.get(0))) : json.put("text", cells.get(0));
        }
        ObjectNode byColumn = json.putObject("row");
        for (int i = 0; i < cells.size(); i++) {
            String name = i < row.columns().size() ? row.columns().get(i) : "";
            byColumn.put(name.isEmpty() || byColumn.has(name) ? "column " + (i + 1) : name, cells.get(i));
        }
        return json;
    }

    @Override
    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            throw CommandFailure.file("write", file, e);
        }
    }
}
