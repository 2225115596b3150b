package dev.forewarn.cli.report;

import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.events.Wording;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A consumer's answer to a notice, in words. */
public final class AnswerText {
    private AnswerText() {}

    public static String of(@Nullable String answer, @Nullable String comment, @Nullable Instant migrateBy) {
        return (answer == null ? "no answer" : ResponsePrinter.words(answer))
                + (comment == null ? "" : ": \"" + comment + "\"")
                + (migrateBy == null ? "" : "; will move by " + Wording.of(migrateBy));
    }
}
