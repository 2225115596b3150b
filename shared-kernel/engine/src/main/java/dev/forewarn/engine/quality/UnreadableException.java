package dev.forewarn.engine.quality;

/** A record cannot be decoded. The message may quote it. */
final class UnreadableException extends RuntimeException {

    UnreadableException(String why) {
        super(why, null, false, false);
    }
}
