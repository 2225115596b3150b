package dev.forewarn.cli.frame;

import dev.forewarn.engine.read.Text;
import dev.forewarn.engine.read.UndecodableTextException;
import java.nio.file.Path;

/** A small file of the user's, in whichever Unicode form it was saved. */
public final class TextFile {
    private static final int MOST_MEBIBYTES = 4;

    private TextFile() {}

    /** @param file {@code -} for standard input */
    public static String read(Path file) {
        try {
            return Text.decode(InputFile.bytes(file, MOST_MEBIBYTES));
        } catch (UndecodableTextException e) {
            throw CommandFailure.wrongInput("Cannot read " + file + ": " + e.getMessage() + ".");
        }
    }
}
