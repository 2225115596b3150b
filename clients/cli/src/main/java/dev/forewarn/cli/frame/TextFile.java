package dev.forewarn.cli.frame;

import dev.forewarn.engine.read.Text;
import dev.forewarn.engine.read.UndecodableTextException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small file of the user's, in whichever Unicode form it was saved. */
public final class TextFile {
    private static final int MOST_BYTES = 4 << 20;

    private TextFile() {}

    /** @param file {@code -} for standard input */
    public static String read(Path file) {
        try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw CommandFailure.wrongInput("Cannot read " + file + ": it is larger than 4 MiB.");
            }
            return Text.decode(bytes);
        } catch (IOException e) {
            throw CommandFailure.file("read", file, e);
        } catch (UndecodableTextException e) {
            throw CommandFailure.wrongInput("Cannot read " + file + ": " + e.getMessage() + ".");
        }
    }
}
