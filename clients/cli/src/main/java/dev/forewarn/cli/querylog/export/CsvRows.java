package dev.forewarn.cli.querylog.export;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The rows of a delimited file. Its delimiter is the one with which a header appears; what is above that is a title. */
final class CsvRows {

    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int LINES_TO_FIND_A_HEADER = 100;
    private static final int LONGEST_ROW = 32 << 20;
    private static final Pattern PSQL_FOOTER = Pattern.compile("\\(\\d+ rows?\\)");

    private final char delimiter;
    private final List<String> header;
    private final long linesAbove;

    private CsvRows(char delimiter, List<String> header, long linesAbove) {
        this.delimiter = delimiter;
        this.header = header;
        this.linesAbove = linesAbove;
    }

    /** Finds the layout in the first part of a file. */
    static CsvRows layoutOf(String head, Columns columns) {
        List<String> lines = head.lines().limit(LINES_TO_FIND_A_HEADER).toList();
        Set<String> closest = Set.of();
        for (int line = 0; line < lines.size(); line++) {
            for (char delimiter : DELIMITERS) {
                List<String> header = keysOf(lines.get(line), delimiter);
                if (PostgresLog.isCsvRecord(header)) {
                    return new CsvRows(delimiter, PostgresLog.CSV_COLUMNS, line);
                }
                Set<String> keys = new HashSet<>(header);
                if (columns.suffice(keys)) {
                    Optional<String> mistake = columns.unmapped(keys);
                    if (mistake.isPresent()) {
                        throw new ExportException(line + 1, mistake.get());
                    }
                    return new CsvRows(delimiter, header, line);
                }
                closest = closest.isEmpty() && (columns.hasQueries(keys) || columns.has(keys, Role.USER))
                        ? keys
                        : closest;
            }
        }
        throw new ExportException(columns.whatIsMissing(closest));
    }

    private static List<String> keysOf(String line, char delimiter) {
        CSVFormat lenient = format(delimiter).builder().setLenientEof(true).get();
        try (CSVParser parser = lenient.parse(new StringReader(line))) {
            return parser.stream().flatMap(CSVRecord::stream).map(Row::key).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CSVFormat format(char delimiter) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
    }

    void read(BufferedReader text, Consumer<Row> rows, ExportListener listener) throws IOException {
        for (long line = 0; line < linesAbove; line++) {
            text.readLine();
        }
        RowLimit limit = new RowLimit(text);
        long line = linesAbove + 1;
        try (CSVParser parser = format(delimiter).parse(limit)) {
            for (CSVRecord record : parser) {
                limit.rowEnded();
                take(line, record.toList(), rows, listener);
                line = linesAbove + parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new ExportException(line, "a quote opens in this row and never closes. Is the file cut short?");
            }
            throw e;
        }
    }

    private void take(long line, List<String> cells, Consumer<Row> rows, ExportListener listener) {
        int filled = cells.size();
        while (filled > 0 && Row.strip(cells.get(filled - 1)).isEmpty()) {
            filled--;
        }
        if (filled == 0 || isHeader(cells) || PSQL_FOOTER.matcher(cells.get(0)).matches()) {
            return;
        }
        if (filled > header.size() && !header.equals(PostgresLog.CSV_COLUMNS)) {
            listener.skipped(line, "more cells than the header has; a value with the delimiter in it needs quotes");
            return;
        }
        Map<String, String> byKey = new HashMap<>();
        for (int i = 0; i < header.size(); i++) {
            byKey.putIfAbsent(header.get(i), i < cells.size() ? cells.get(i) : "");
        }
        rows.accept(new Row(line, byKey));
    }

    /** Exports that were joined end to end repeat it. */
    private boolean isHeader(List<String> cells) {
        for (int i = 0; i < header.size(); i++) {
            if (!header.get(i).equals(i < cells.size() ? Row.key(cells.get(i)) : "")) {
                return false;
            }
        }
        return true;
    }

    /** A quote that never closes would otherwise take the rest of the file into memory. */
    private static final class RowLimit extends FilterReader {

        private long length;

        RowLimit(Reader text) {
            super(text);
        }

        void rowEnded() {
            length = 0;
        }

        @Override
        public int read(char[] buffer, int offset, int most) throws IOException {
            int read = super.read(buffer, offset, most);
            length += Math.max(read, 0);
            if (length > LONGEST_ROW) {
                throw new CSVException("A row is too long");
            }
            return read;
        }
    }
}
