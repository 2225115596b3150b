package dev.forewarn.platform.log;

import org.jspecify.annotations.Nullable;

/** The log did not confirm a write in time. The write may still have been stored. */
public final class LogUnavailableException extends RuntimeException {

    LogUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
