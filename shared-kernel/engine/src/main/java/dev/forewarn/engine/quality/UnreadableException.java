package dev.forewarn.engine.quality;

/** A record cannot be decoded. The message may quote it. */
final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnreadableException(String why) {
        super(why, null, false, false);
    }
}
