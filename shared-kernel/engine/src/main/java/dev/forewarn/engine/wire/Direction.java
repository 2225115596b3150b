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

    /** What a reason calls the writing side. */
    public String writer() {
        return writer;
    }

    /** What a reason calls the reading side. */
    public String reader() {
        return reader;
    }
}
