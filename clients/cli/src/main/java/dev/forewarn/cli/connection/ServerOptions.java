package dev.forewarn.cli.connection;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.frame.TextFile;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.RefusedException;
import dev.forewarn.client.UnreachableException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** The options of a command that asks the server. No option takes the key itself: other users could see it. */
public final class ServerOptions {
    private static final String LOCAL = "http://127.0.0.1:8080";
    private static final int CONFLICT = 409;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Set<String> PROBLEM_FRAME = Set.of("type", "title", "status", "detail", "instance");

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The server. By default FOREWARN_URL, that of your login, or " + LOCAL + ".")
    @Nullable
    String url;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "A file with the API key, in place of FOREWARN_KEY or your login.")
    @Nullable
    Path keyFile;

    /** Checks the options and builds the client. It sends no request yet. */
    public Forewarn connect() {
        URI address = address();
        return connect(
                address,
                givenKey()
                        .or(() -> SavedLogin.read().flatMap(login -> login.keyFor(address)))
                        .orElseThrow(() -> CommandFailure.wrongInput("An API key is needed for " + address
                                + ". Set FOREWARN_KEY, name a file with --key-file, or run: forewarn login --url "
                                + address)));
    }

    static Forewarn connect(URI address, String key) {
        String team = requireNonNullElse(System.getenv("FOREWARN_TEAM"), "").strip();
        if (!team.matches("[!-~]*")) {
            throw CommandFailure.wrongInput("FOREWARN_TEAM must be the id of a team.");
        }
        try {
            Forewarn api = Forewarn.at(address, key);
            return team.isEmpty() ? api : api.actingFor(team);
        } catch (IllegalArgumentException e) {
            throw CommandFailure.wrongInput("That is no API key. " + e.getMessage() + ".");
        }
    }

    /** Makes a call, and turns its failure into the server's message and the fitting exit status. */
    public static <T> T ask(Supplier<T> call) {
        try {
            return call.get();
        } catch (UnreachableException e) {
            throw new CommandFailure(ExitStatus.UNREACHABLE, ResponsePrinter.oneLine(String.valueOf(e.getMessage())));
        } catch (RefusedException e) {
            Map<String, JsonNode> facts = new LinkedHashMap<>();
            e.problem().properties().forEach(fact -> facts.put(fact.getKey(), fact.getValue()));
            facts.keySet().removeAll(PROBLEM_FRAME);
            throw new CommandFailure(statusOf(e), ResponsePrinter.oneLine(String.valueOf(e.getMessage())), facts);
        }
    }

    public static int statusOf(RefusedException refusal) {
        return switch (refusal.status()) {
            case CONFLICT -> ExitStatus.NO;
            case TOO_MANY_REQUESTS -> ExitStatus.UNREACHABLE;
            default -> ExitStatus.WRONG_INPUT;
        };
    }

    URI address() {
        String text = Optional.ofNullable(url)
                .or(() -> Optional.ofNullable(System.getenv("FOREWARN_URL")))
                .or(() -> SavedLogin.read().map(SavedLogin::url))
                .orElse(LOCAL);
        return addressOf(text);
    }

    public static URI addressOf(String given) {
        String text = given.strip();
        try {
            URI address = new URI(text.replaceFirst("/+$", ""));
            if (address.getHost() != null && text.matches("https?://[^?#]*")) {
                return address;
            }
        } catch (URISyntaxException e) {
            throw notAnAddress(text);
        }
        throw notAnAddress(text);
    }

    Optional<String> givenKey() {
        return keyFile != null
                ? Optional.of(TextFile.read(keyFile))
                : Optional.ofNullable(System.getenv("FOREWARN_KEY")).filter(key -> !key.isBlank());
    }

    private static CommandFailure notAnAddress(String text) {
        return CommandFailure.wrongInput("\"" + text + "\" is no address of a server. Write it like " + LOCAL + ".");
    }
}
