package dev.forewarn.cli;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.RefusedException;
import dev.forewarn.client.UnreachableException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that asks the server. No option takes the key itself: other users could see it. */
public final class Server {

    private static final String LOCAL = "http://127.0.0.1:8080";
    private static final int CONFLICT = 409;
    private static final int TOO_MANY_REQUESTS = 429;

    @Option(names = "--url", paramLabel = "URL", description = "The server. By default FOREWARN_URL, or " + LOCAL + ".")
    @Nullable
    String url;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "A file with the API key, in place of FOREWARN_KEY.")
    @Nullable
    Path keyFile;

    /** Checks the options, and sends nothing yet. */
    public Forewarn connect() {
        URI address = address();
        try {
            return Forewarn.at(address, key());
        } catch (IllegalArgumentException e) {
            throw CommandFailure.wrongInput("That is no API key. " + e.getMessage() + ".");
        }
    }

    /** Makes a call, and turns its failure into the server's message and the fitting exit status. */
    public static <T> T ask(Supplier<T> call) {
        try {
            return call.get();
        } catch (UnreachableException e) {
            throw new CommandFailure(ExitStatus.UNREACHABLE, String.valueOf(e.getMessage()));
        } catch (RefusedException e) {
            int status = switch (e.status()) {
                case CONFLICT -> ExitStatus.NO;
                case TOO_MANY_REQUESTS -> ExitStatus.UNREACHABLE;
                default -> ExitStatus.WRONG_INPUT;
            };
            throw new CommandFailure(status, String.valueOf(e.getMessage()));
        }
    }

    private URI address() {
        String text = (url != null ? url : Objects.requireNonNullElse(System.getenv("FOREWARN_URL"), LOCAL)).strip();
        try {
            URI address = new URI(text);
            if (address.getHost() != null && text.matches("https?://[^?#]*")) {
                return address;
            }
        } catch (URISyntaxException e) {
            throw notAnAddress(text);
        }
        throw notAnAddress(text);
    }

    private static CommandFailure notAnAddress(String text) {
        return CommandFailure.wrongInput("\"" + text + "\" is no address of a server. Write it like " + LOCAL + ".");
    }

    private String key() {
        if (keyFile != null) {
            try {
                return Files.readString(keyFile);
            } catch (IOException e) {
                throw CommandFailure.file("read", keyFile, e);
            }
        }
        String key = System.getenv("FOREWARN_KEY");
        if (key == null || key.isBlank()) {
            throw CommandFailure.wrongInput("An API key is needed. Set FOREWARN_KEY, or name a file with --key-file.");
        }
        return key;
    }
}
