package dev.forewarn.platform.log;

/** A decision's events do not fit in one document. Nothing was stored. */
public final class CommitTooLargeException extends RuntimeException {

    CommitTooLargeException(long bytes, long limit) {
        super("This change makes %d bytes of history, and one decision can hold %d. Split it into smaller changes."
                .formatted(bytes, limit));
    }
}
