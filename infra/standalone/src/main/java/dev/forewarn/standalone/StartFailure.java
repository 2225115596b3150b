package dev.forewarn.standalone;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.embedded.DataFolderException;
import java.io.UncheckedIOException;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.core.NestedExceptionUtils;

/** Explains in one line why the server did not start. */
final class StartFailure {
    private StartFailure() {}

    static String explain(Exception failure) {
        String root = requireNonNullElse(
                NestedExceptionUtils.getMostSpecificCause(failure).getMessage(), failure.toString());
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof DataFolderException || cause instanceof UncheckedIOException) {
                return String.valueOf(cause.getMessage());
            }
            if (cause instanceof BindException setting) {
                return "The setting %s cannot be used: %s".formatted(setting.getName(), root);
            }
        }
        return root;
    }
}
