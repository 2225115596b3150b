package dev.forewarn.cli.guard;

/** A record cannot be decoded. That is the record's fault, so it is rejected and not retried. */
final class UndecodableException extends Exception {

    UndecodableException(String why) {
        super(why, null, false, false);
    }
}
