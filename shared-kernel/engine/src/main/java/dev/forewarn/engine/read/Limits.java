package dev.forewarn.engine.read;

/**
 * How much a file may hold.
 *
 * @param nesting levels, of a document and of fields with their references followed
 * @param nodes of a document, with its aliases expanded; each 16 characters of a long text count as one more
 * @param fields of one contract, nested ones included
 */
public record Limits(int nesting, int nodes, int fields) {
    public static final Limits DEFAULTS = new Limits(100, 1_000_000, 20_000);

    public Limits {
        if (nesting < 1 || nesting > 500 || nodes < 1 || fields < 1) {
            throw new IllegalArgumentException("limits must be positive, and the nesting at most 500");
        }
    }
}
