package dev.forewarn.engine.read;

import java.util.Locale;

/** Something wrong with a file. Lines and columns count from 1. */
public record Problem(Severity severity, String file, int line, int column, String message) {

    /** An error leaves the meaning unclear. With a warning the file still loads. */
    public enum Severity {
        ERROR,
        WARNING
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column + ": " + severity.name().toLowerCase(Locale.ROOT) + ": " + message;
    }
}
