package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.table.Cells;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Picks the statements out of PostgreSQL's csvlog or jsonlog. With {@code log_statement} a statement is logged before it
 * runs, so it is held until its session's next entry shows that it did not fail.
 */
final class PostgresLog {

    /** csvlog has no header. Every version begins with these columns; newer ones add more. */
    static final List<String> CSV_COLUMNS =
            Stream.of("""
            log_time user_name database_name process_id connection_from session_id session_line_num command_tag
            session_start_time virtual_transaction_id transaction_id error_severity sql_state_code message detail hint
            internal_query internal_query_pos context query""".split("\\s+")).map(Cells::key).toList();

    private static final Pattern SEVERITY = Pattern.compile("log|error|fatal|warning|notice|info|debug\\d?");
    private static final Pattern STATEMENT = Pattern.compile("(duration: \\S++ ms++ ++)?(?:statement|execute .+?): ");
    private static final String PREPARED = "prepare: ";
    private static final int MOST_PENDING = 2_000;

    private record Pending(LogRow row, String statement) {}

    private final Map<String, Pending> pending = new LinkedHashMap<>();
    private final BiConsumer<LogRow, String> succeeded;
    private final Runnable failed;
    private boolean sawEntry;
    private boolean sawStatement;

    PostgresLog(BiConsumer<LogRow, String> succeeded, Runnable failed) {
        this.succeeded = succeeded;
        this.failed = failed;
    }

    static boolean isLog(Set<String> header) {
        return header.contains("errorseverity") && header.contains("message");
    }

    /** Returns true if a line's cells, given as {@link Cells#key}s, look like a csvlog entry. */
    static boolean isCsvRecord(List<String> cells) {
        return cells.size() > CSV_COLUMNS.indexOf("message")
                && SEVERITY.matcher(cells.get(CSV_COLUMNS.indexOf("errorseverity")))
                        .matches();
    }

    void accept(LogRow row) {
        sawEntry = true;
        String session = row.get("sessionid");
        String message = row.get("message");
        Matcher prefix = STATEMENT.matcher(message);
        if (row.get("errorseverity").equals("LOG") && prefix.lookingAt()) {
            sawStatement = true;
            release(session);
            pending.put(
                    session, new Pending(row, message.substring(prefix.end()).strip()));
            boolean hasFinished = prefix.group(1) != null;
            if (hasFinished) {
                release(session);
            } else if (pending.size() > MOST_PENDING) {
                release(pending.keySet().iterator().next());
            }
        } else if (row.get("errorseverity").equals("ERROR")) {
            // A syntax error logs no statement first, so the pending one failed only if the error names it.
            Pending last = pending.get(session);
            if (last != null && last.statement().equals(row.has("query") ? row.get("query") : row.get("statement"))) {
                pending.remove(session);
            }
            failed.run();
        }
    }

    boolean lacksStatements() {
        return sawEntry && !sawStatement;
    }

    void finish() {
        List.copyOf(pending.keySet()).forEach(this::release);
    }

    private void release(String session) {
        Pending last = pending.remove(session);
        if (last != null) {
            // EXECUTE names a statement that may have been prepared long ago. The entry's detail repeats it.
            String detail = last.row().get("detail");
            String prepared = detail.startsWith(PREPARED) ? "\n;" + detail.substring(PREPARED.length()) : "";
            succeeded.accept(last.row(), last.statement() + prepared);
        }
    }
}
