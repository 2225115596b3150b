package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.querylog.sql.TableUsage;
import java.time.Instant;

/** Receives the result of each row of a query log. It never sees the text of a query. */
public interface ExportListener {

    /** A query ran {@code count} times. Its usage is empty if it read no table. */
    void query(String user, Instant at, long count, TableUsage usage);

    /** A query failed in the warehouse, and so is no read. */
    void failed();

    /** The query on this line was not fully understood, and may read tables that were not found. */
    void unparsed(long line, String reason);

    /** The row on this line cannot be used. */
    void skipped(long line, String reason);
}
