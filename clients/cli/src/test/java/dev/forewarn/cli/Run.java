package dev.forewarn.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run of the command line, in this process. */
public record Run(int status, String out, String err) {

    public static Run of(Object... args) {
        return coloured(CommandLine.Help.Ansi.OFF, args);
    }

    public static Run coloured(CommandLine.Help.Ansi colour, Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = ForewarnCommand.run(
                Arrays.stream(args).map(String::valueOf).toArray(String[]::new),
                new PrintWriter(out),
                new PrintWriter(err),
                colour);
        return new Run(status, out.toString(), err.toString());
    }

    /** Writes a file and its folders. Single quotes stand for double ones. */
    public static Path file(Path folder, String name, String text) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(out);
    }
}
