package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.querylog.sql.Usage;
import java.time.Instant;

/** Is told what each row of an export comes to. It never sees the text of a query. */
public interface ExportListener {

    /** A query ran {@code count} times. Its usage is empty if it read no table. */
    void query(String user, Instant at, long count, Usage usage);

    /** A query failed in the warehouse, and so is no read. */
    void failed();

    /** The query on this line could not be parsed, or not all of it. */
    void unparsed(long line);

    /** The row on this line cannot be used. */
    void skipped(long line, String reason);
}
