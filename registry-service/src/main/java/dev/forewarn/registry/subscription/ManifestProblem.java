package dev.forewarn.registry.subscription;

import dev.forewarn.engine.read.Problem.Severity;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that a consumer uses, and that is missing or on its way out.
 *
 * @param field as the manifest names it; null if the problem is about the whole entry
 */
record ManifestProblem(
        Severity severity,
        String code,
        @Nullable String field,
        String message,
        @Nullable Instant sunset) {

    static ManifestProblem error(String code, @Nullable String field, String message) {
        return new ManifestProblem(Severity.ERROR, code, field, message, null);
    }

    static ManifestProblem warning(String code, String message) {
        return new ManifestProblem(Severity.WARNING, code, null, message, null);
    }
}
