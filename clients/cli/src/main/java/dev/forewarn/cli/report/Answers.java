package dev.forewarn.cli.report;

import dev.forewarn.cli.frame.Screen;
import dev.forewarn.events.Wording;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A consumer's answer to a notice, in words. */
public final class Answers {
    private Answers() {}

    public static String told(@Nullable String answer, @Nullable String comment, @Nullable Instant migrateBy) {
        return (answer == null ? "no answer" : Screen.words(answer))
                + (comment == null ? "" : ": \"" + comment + "\"")
                + (migrateBy == null ? "" : "; will move by " + Wording.of(migrateBy));
    }
}
