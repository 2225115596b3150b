package dev.forewarn.engine.wire;

/** A schema that cannot be read. Lines and columns count from 1; a fault with no place of its own is at 1:1. */
public final class InvalidSchemaException extends RuntimeException {

    private final int line;
    private final int column;

    public InvalidSchemaException(String message, int line, int column) {
        super(message);
        this.line = Math.max(1, line);
        this.column = Math.max(1, column);
    }

    /** A fault at a character offset of {@code text}; a negative offset means that the place is not known. */
    public static InvalidSchemaException at(String text, int offset, String message) {
        String before = text.substring(0, Math.max(0, offset));
        int line = 1 + (int) before.chars().filter(c -> c == '\n').count();
        return new InvalidSchemaException(message, line, before.length() - before.lastIndexOf('\n'));
    }

    /** Returns this fault as reported for the main schema, when it lies in the referenced file {@code name}. */
    public InvalidSchemaException inReference(String name) {
        return new InvalidSchemaException("%s, line %d: %s".formatted(name, line, getMessage()), 1, 1);
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }
}
