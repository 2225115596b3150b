package dev.forewarn.cli.guard;

/** A record cannot be decoded. That is the record's fault, so it is rejected and not retried. */
final class UndecodableException extends Exception {

    private static final long serialVersionUID = 1L;

    UndecodableException(String why) {
        super(why, null, false, false);
    }
}
