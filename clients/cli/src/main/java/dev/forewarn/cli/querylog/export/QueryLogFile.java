package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.querylog.sql.SqlReader;
import dev.forewarn.cli.querylog.sql.TableUsage;
import dev.forewarn.cli.table.BadRowException;
import dev.forewarn.cli.table.TableException;
import dev.forewarn.cli.table.TableText;
import dev.forewarn.cli.table.TimestampParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads one exported query log from start to end, a row at a time. */
public final class QueryLogFile {

    private static final long MOST_CALLS = 1_000_000_000_000L;
    private static final Pattern FAILED = Pattern.compile("(?i)fail|error|incident|cancel|abort");
    private static final Pattern NO_ERROR = Pattern.compile("(?i)0*+|false|\\{(?:\\s*+\"\\w++\":\\s*+null,?)*+\\s*+}");
    private static final Pattern IN_THOUSANDS = Pattern.compile("\\d{1,3}(?:[.,' ]\\d{3})++");

    private final ExportOptions options;
    private final LogColumns columns;
    private final TimestampParser timestamps;
    private final RowReads reads;
    private final ExportListener listener;
    private final PostgresLog postgresLog;

    public QueryLogFile(ExportOptions options, SqlReader sql, ExportListener listener) {
        this.options = options;
        this.columns = new LogColumns(options.mapping());
        this.timestamps = new TimestampParser(options.dateOrder(), options.zone());
        this.reads = new RowReads(options, sql, listener);
        this.listener = listener;
        this.postgresLog = new PostgresLog(this::succeeded, listener::failed);
    }

    /**
     * Returns whether the file shows that its source is working: it has a query, or is a table with no rows. A file with
     * nothing in it, or a server log without statements, may come from an export that is broken.
     *
     * @throws TableException if the rest of the file cannot be read
     */
    public boolean read(InputStream bytes) throws IOException {
        try (BufferedReader text = TableText.open(bytes, options.encoding())) {
            String head = TableText.peek(text);
            if (head.isBlank()) {
                return false;
            }
            if (TableText.isJson(head)) {
                JsonRows.read(text, columns, this::row, listener);
            } else {
                CsvRows.layoutOf(head, columns).read(text, this::row, listener);
            }
            postgresLog.finish();
            return !postgresLog.lacksStatements();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private void row(LogRow row) {
        if (PostgresLog.isLog(row.cells().keySet())) {
            postgresLog.accept(row);
        } else if (FAILED.matcher(columns.value(row, ColumnRole.STATUS)).find()
                || !NO_ERROR.matcher(columns.value(row, ColumnRole.ERROR)).matches()) {
            listener.failed();
        } else {
            succeeded(row, columns.value(row, ColumnRole.QUERY));
        }
    }

    private void succeeded(LogRow row, String query) {
        try {
            Instant at = time(row);
            TableUsage usage = reads.of(row, query);
            String user = columns.value(row, ColumnRole.USER);
            if (user.isEmpty() && !usage.isEmpty()) {
                throw new BadRowException("no user; if a column has it, name that with --map user=COLUMN");
            }
            listener.query(user, at, count(row), usage);
        } catch (BadRowException e) {
            listener.skipped(row.line(), Objects.requireNonNull(e.getMessage()));
        }
    }

    private Instant time(LogRow row) {
        String time = columns.value(row, ColumnRole.TIME);
        if (!time.isEmpty()) {
            return timestamps.parseRecent(time, row.line());
        }
        if (options.at() == null) {
            throw new BadRowException("no time; name its column with --map time=COLUMN, or give one with --at");
        }
        return options.at();
    }

    private long count(LogRow row) {
        String count = columns.value(row, ColumnRole.COUNT);
        if (count.isEmpty()) {
            return 1;
        }
        try {
            String plain =
                    IN_THOUSANDS.matcher(count).matches() ? count.replaceAll("\\D", "") : count.replace(',', '.');
            long number = new BigDecimal(plain).longValueExact();
            if (number >= 0 && number <= MOST_CALLS) {
                return number;
            }
        } catch (NumberFormatException | ArithmeticException e) {
            throw new BadRowException("the count is not a whole number");
        }
        throw new BadRowException("the count is negative, or over " + MOST_CALLS);
    }
}
