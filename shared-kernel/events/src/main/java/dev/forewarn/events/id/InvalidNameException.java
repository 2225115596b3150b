package dev.forewarn.events.id;

/** Text that cannot be an identifier. The message says why, in words for the person who typed it. */
public final class InvalidNameException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    InvalidNameException(String message) {
        super(message);
    }
}
