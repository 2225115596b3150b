package dev.forewarn.engine.wire;

/** Which of two schemas reads what the other wrote. */
public enum Direction {
    /** The new schema reads all that the old one could write. */
    BACKWARD("the old schema", "the new schema"),
    /** The old schema reads all that the new one can write. */
    FORWARD("the new schema", "the old schema");

    private final String writer;
    private final String reader;

    Direction(String writer, String reader) {
        this.writer = writer;
        this.reader = reader;
    }

    /** The name of the writing side in messages. */
    public String writer() {
        return writer;
    }

    /** The name of the reading side in messages. */
    public String reader() {
        return reader;
    }
}
