package dev.forewarn.cli.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The layout of a delimited file: its delimiter, its header, and the number of title lines above that.
 *
 * @param header the columns' names as they are written
 */
public record DelimitedLayout(char delimiter, List<String> header, long linesAbove) {
    public static final String SURPLUS =
            "more cells than the header has; a value with the delimiter in it needs quotes";

    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int LINES_TO_FIND_A_HEADER = 100;
    private static final Pattern PSQL_FOOTER = Pattern.compile("\\(\\d+ rows?\\)");

    /** Splits each of a file's first lines by each delimiter, so that the caller can pick the header among them. */
    public static List<DelimitedLayout> candidates(String head) {
        List<String> lines = head.lines().limit(LINES_TO_FIND_A_HEADER).toList();
        List<DelimitedLayout> candidates = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            for (char delimiter : DELIMITERS) {
                List<String> cells = leniently(lines.get(line), delimiter).stream()
                        .flatMap(List::stream)
                        .toList();
                candidates.add(new DelimitedLayout(delimiter, cells, line));
            }
        }
        return candidates;
    }

    public List<String> keys() {
        return header.stream().map(Cells::key).toList();
    }

    /** The rows under the header in the first part of a file. The last may be cut short. */
    public List<List<String>> sample(String head) {
        return leniently(head.lines().skip(linesAbove + 1).collect(Collectors.joining("\n")), delimiter);
    }

    /** Gives each row and the line where it starts. Empty rows are left out, and so are a row's empty last cells. */
    public void read(BufferedReader text, ObjLongConsumer<List<String>> rows) throws IOException {
        for (long line = 0; line < linesAbove; line++) {
            text.readLine();
        }
        List<String> keys = keys();
        RowLimit limit = new RowLimit(text);
        long line = linesAbove + 1;
        try (CSVParser parser = format(delimiter).parse(limit)) {
            for (CSVRecord record : parser) {
                limit.rowEnded();
                List<String> cells = filled(record.values());
                if (!cells.isEmpty() && !isHeader(cells, keys) && !isFooter(cells)) {
                    rows.accept(cells, line);
                }
                line = linesAbove + parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException || e.getCause() instanceof RowLimit.ExceededException) {
                throw new TableException(line, "a quote opens in this row and never closes. Is the file cut short?");
            }
            throw e;
        }
    }

    /** A row's values by the keys of their columns. */
    public static Map<String, String> byKey(List<String> keys, List<String> cells) {
        Map<String, String> byKey = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            byKey.putIfAbsent(keys.get(i), i < cells.size() ? cells.get(i) : "");
        }
        return byKey;
    }

    private static List<String> filled(String[] cells) {
        int filled = cells.length;
        while (filled > 0 && Cells.strip(cells[filled - 1]).isEmpty()) {
            filled--;
        }
        return Arrays.asList(cells).subList(0, filled);
    }

    /** Detects a repeated header, as in exports that were joined end to end. */
    private static boolean isHeader(List<String> cells, List<String> keys) {
        for (int i = 0; i < keys.size(); i++) {
            if (!keys.get(i).equals(i < cells.size() ? Cells.key(cells.get(i)) : "")) {
                return false;
            }
        }
        return true;
    }

    private static boolean isFooter(List<String> cells) {
        return cells.size() == 1 && PSQL_FOOTER.matcher(cells.get(0)).matches();
    }

    private static List<List<String>> leniently(String text, char delimiter) {
        CSVFormat lenient = format(delimiter).builder().setLenientEof(true).get();
        try (CSVParser parser = lenient.parse(new StringReader(text))) {
            return parser.stream().map(CSVRecord::toList).toList();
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
}
