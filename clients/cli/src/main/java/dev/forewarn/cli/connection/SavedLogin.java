package dev.forewarn.cli.connection;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.cli.frame.TextFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The server and key that {@code login} keeps, in a file that only its owner can read. */
record SavedLogin(String url, String key) {

    static Path file() {
        return variable("XDG_CONFIG_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(variable("HOME").orElseGet(() -> System.getProperty("user.home")), ".config"))
                .resolve("forewarn/login.json");
    }

    static Optional<SavedLogin> read() {
        if (!Files.exists(file())) {
            return Optional.empty();
        }
        try {
            JsonNode saved = JsonMapper.shared().readTree(TextFile.read(file()));
            return Optional.of(new SavedLogin(
                    saved.required("url").asString(), saved.required("key").asString()));
        } catch (JacksonException e) {
            throw CommandFailure.wrongInput(file() + " is damaged. Run forewarn logout, and log in again.");
        }
    }

    /** Deletes the saved login, and returns true if there was one. */
    static boolean forget() {
        try {
            return Files.deleteIfExists(file());
        } catch (IOException e) {
            throw CommandFailure.file("delete", file(), e);
        }
    }

    /** Returns the key only for the server that it was saved for, so that it is never sent to another. */
    Optional<String> keyFor(URI server) {
        return url.equals(server.toString()) ? Optional.of(key) : Optional.empty();
    }

    /** Writes through a temporary file, which is private from the start, and replaces a file that may not have been. */
    void write() {
        try {
            Path draft =
                    Files.createTempFile(Files.createDirectories(requireNonNull(file().getParent())), "login", null);
            Files.writeString(
                    draft, Output.object().put("url", url).put("key", key).toPrettyString() + "\n");
            Files.move(draft, file(), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw CommandFailure.file("write", file(), e);
        }
    }

    @Override
    public String toString() {
        return "a login at " + url;
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }
}
