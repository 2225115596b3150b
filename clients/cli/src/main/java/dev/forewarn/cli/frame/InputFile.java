package dev.forewarn.cli.frame;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that the user named, or standard input. */
public final class InputFile {
    public static final Path STANDARD_INPUT = Path.of("-");

    private InputFile() {}

    public static boolean isStandardInput(Path file) {
        return file.equals(STANDARD_INPUT);
    }

    /** Returns the file's name for a message. */
    public static String name(Path file) {
        return isStandardInput(file) ? "standard input" : file.toString();
    }

    /** Opens a file, with a progress bar on a terminal. {@code Files.newInputStream} would fail on a named pipe. */
    public static InputStream open(Path file, PrintWriter terminal) throws IOException {
        if (isStandardInput(file)) {
            return Output.isTerminal() ? new ProgressBar(System.in, 0, terminal) : System.in;
        }
        long size = Files.size(file);
        InputStream bytes = new FileInputStream(file.toFile());
        return Output.isTerminal() ? new ProgressBar(bytes, size, terminal) : bytes;
    }

    public static byte[] bytes(Path file, int mostMebibytes) {
        try (InputStream in = isStandardInput(file) ? System.in : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(mostMebibytes << 20);
            if (in.read() >= 0) {
                throw CommandFailure.wrongInput(
                        "Cannot read %s: it is larger than %d MiB.".formatted(file, mostMebibytes));
            }
            return bytes;
        } catch (IOException e) {
            throw CommandFailure.file("read", file, e);
        }
    }
}
