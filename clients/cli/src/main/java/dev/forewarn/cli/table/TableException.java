package dev.forewarn.cli.table;

/** The file cannot be read any further. The message says where, why and what to do. */
public final class TableException extends RuntimeException {

    public TableException(String message) {
        super(message);
    }

    public TableException(long line, String message) {
        this("line " + line + ": " + message);
    }
}
