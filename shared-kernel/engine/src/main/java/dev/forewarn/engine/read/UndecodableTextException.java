package dev.forewarn.engine.read;

/** Bytes that are not text in an encoding that Forewarn reads. The message names the cause. */
public final class UndecodableTextException extends IllegalArgumentException {

    private final int line;

    UndecodableTextException(String message, int line) {
        super(message);
        this.line = line;
    }

    public int line() {
        return line;
    }
}
