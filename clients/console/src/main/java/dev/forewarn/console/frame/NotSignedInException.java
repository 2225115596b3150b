package dev.forewarn.console.frame;

/** The visitor has no key yet. */
final class NotSignedInException extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
