package dev.forewarn.client;

import org.jspecify.annotations.Nullable;

/** The server could not be asked, or could not answer. Whether a write took effect is not known. */
public final class UnreachableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnreachableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
