package dev.forewarn.cli.frame;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Ends a command with a message that names the cause and, where there is one, the way out. */
public final class CommandFailure extends RuntimeException {

    private final int status;
    private final transient Map<String, JsonNode> facts;

    public CommandFailure(int status, String message) {
        this(status, message, Map.of());
    }

    /** @param facts further fields for the JSON output, beside the message */
    public CommandFailure(int status, String message, Map<String, JsonNode> facts) {
        super(message);
        this.status = status;
        this.facts = facts;
    }

    public static CommandFailure wrongInput(String message) {
        return new CommandFailure(ExitStatus.WRONG_INPUT, message);
    }

    /** Makes the failure for a file that could not be read or written, in plain words. */
    public static CommandFailure file(String verb, Path file, IOException cause) {
        String why = String.valueOf(cause.getMessage());
        if (cause instanceof NoSuchFileException) {
            why = "there is no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            why = "permission is denied";
        } else if (Files.isDirectory(file)) {
            why = "it is a folder";
        }
        return wrongInput("Cannot %s %s: %s.".formatted(verb, file, why));
    }

    JsonNode json() {
        return Output.object().put("error", getMessage()).setAll(facts);
    }

    public int status() {
        return status;
    }
}
