package dev.forewarn.cli.guard;

/** A record's bytes are not what they claim to be. That is the record's fault, and will stay so. */
final class UndecodableException extends Exception {

    private static final long serialVersionUID = 1L;

    UndecodableException(String why) {
        super(why, null, false, false);
    }
}
