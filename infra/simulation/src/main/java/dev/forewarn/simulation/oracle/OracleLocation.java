package dev.forewarn.simulation.oracle;

import java.util.Locale;

/**
 * Where data really is, and how a file or a report writes that.
 *
 * @param server its kind
 */
public record OracleLocation(String table, String server, Spelling spelling) {

    /** The ways to write one table's name. */
    public enum Spelling {
        SHORT,
        LONG,
        CAPITALS,
        UNSAID
    }

    public static OracleLocation of(String table) {
        return new OracleLocation(table, "postgres", Spelling.SHORT);
    }

    public boolean is(OracleLocation other) {
        return table.equals(other.table) && server.equals(other.server);
    }

    public OracleLocation spelled(Spelling other) {
        return new OracleLocation(table, server, other);
    }

    public OracleLocation onOtherServer() {
        return new OracleLocation(table, server.equals("postgres") ? "snowflake" : "postgres", spelling);
    }

    /** Returns the table's name as it is written, or an empty string if it is left out. */
    public String name() {
        return switch (spelling) {
            case SHORT -> "sales." + table;
            case LONG -> "shop.sales." + table;
            case CAPITALS -> ("sales." + table).toUpperCase(Locale.ROOT);
            case UNSAID -> "";
        };
    }
}
