package dev.forewarn.cli.querylog.export;

/** The export cannot be read any further. The message says where, why and what to do, and quotes no query. */
public final class ExportException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public ExportException(String message) {
        super(message);
    }

    ExportException(long line, String message) {
        this("line " + line + ": " + message);
    }
}
