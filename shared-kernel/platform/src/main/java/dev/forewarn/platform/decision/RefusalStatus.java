package dev.forewarn.platform.decision;

import dev.forewarn.lifecycle.Refusal;
import java.util.Arrays;

/** The HTTP status of each kind of refusal. */
public final class RefusalStatus {
    private RefusalStatus() {}

    public static int of(Refusal refusal) {
        return of(refusal.kind());
    }

    /** Returns the kind of a refusal that arrives as an HTTP status, from Spring or from another service. */
    public static Refusal.Kind kindOf(int status) {
        return Arrays.stream(Refusal.Kind.values())
                .filter(kind -> of(kind) == status)
                .findFirst()
                .orElse(status < 500 ? Refusal.Kind.MALFORMED : Refusal.Kind.INTERNAL);
    }

    private static int of(Refusal.Kind kind) {
        return switch (kind) {
            case MALFORMED -> 400;
            case UNAUTHENTICATED -> 401;
            case FORBIDDEN -> 403;
            case NOT_FOUND -> 404;
            case UNSUPPORTED_METHOD -> 405;
            case UNSUPPORTED_RESPONSE_FORMAT -> 406;
            case CONFLICT -> 409;
            case TOO_LARGE -> 413;
            case UNSUPPORTED_FORMAT -> 415;
            case INVALID -> 422;
            case RATE_LIMITED -> 429;
            case INTERNAL -> 500;
            case UNAVAILABLE -> 503;
        };
    }
}
