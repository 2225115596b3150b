package dev.forewarn.cli.table;

/** One row cannot be used, and the others still can. The message is the same for every row with that fault. */
public final class BadRowException extends RuntimeException {

    public BadRowException(String reason) {
        super(reason, null, false, false);
    }
}
