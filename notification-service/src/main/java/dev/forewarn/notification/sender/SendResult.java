package dev.forewarn.notification.sender;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one attempt went. Its detail is in Forewarn's own words, as an endpoint's answer may repeat a credential.
 *
 * @param status the HTTP status, if there was an answer
 * @param retryAfter how long the endpoint asked to be left alone
 */
public record SendResult(
        Result result,
        @Nullable Integer status,
        String detail,
        @Nullable Duration retryAfter) {

    public enum Result {
        DELIVERED,
        /** The attempt failed, and a later one may work. */
        RETRY,
        /** No attempt will work until somebody changes something. */
        REFUSED,
        /** The endpoint wants no more messages. */
        GONE,
        /** Nothing was tried. */
        SKIPPED
    }

    public static SendResult of(Result result, String detail) {
        return new SendResult(result, null, detail, null);
    }
}
