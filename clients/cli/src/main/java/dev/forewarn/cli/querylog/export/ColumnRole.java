package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.table.Cells;
import java.util.List;
import java.util.stream.Stream;

/** The role of a column in a query log, with the names that warehouses give it, the preferred one first. */
public enum ColumnRole {
    USER("user_name", "user_email", "rolname", "usename", "user", "userid"),
    TIME(
            "query_start_time",
            "start_time",
            "creation_time",
            "log_time",
            "interval_start_time",
            "query_start",
            "timestamp",
            "time",
            "end_time"),
    QUERY("query_text", "query", "sql", "sql_text", "statement", "statement_text"),
    OBJECTS("direct_objects_accessed", "base_objects_accessed"),
    DATABASE("database_name", "project_id", "datname", "dbname", "database"),
    SCHEMA("schema_name", "schema"),
    COUNT("calls"),
    STATUS("execution_status", "status"),
    ERROR("error_code", "error_result", "error_result.reason", "error_message");

    @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
    private final List<String> keys;

    ColumnRole(String... names) {
        this.keys = Stream.of(names).map(Cells::key).toList();
    }

    List<String> keys() {
        return keys;
    }
}
