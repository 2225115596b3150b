package dev.forewarn.cli.querylog.sql;

/** Whose rules say where a string, a quoted name or a comment ends. */
public enum Dialect {
    ANSI,
    BIGQUERY,
    POSTGRESQL,
    SNOWFLAKE
}
