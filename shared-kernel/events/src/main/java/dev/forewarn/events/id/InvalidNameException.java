package dev.forewarn.events.id;

/** Text that cannot be an identifier. The message says why, in words for the person who typed it. */
public final class InvalidNameException extends IllegalArgumentException {

    InvalidNameException(String message) {
        super(message);
    }
}
