package dev.forewarn.cli.connection;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.frame.InputFile;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.frame.TextFile;
import dev.forewarn.client.Teams;
import java.io.Console;
import java.net.URI;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "login",
        description = "Check a key, and keep it for later commands.",
        footer = {
            "",
            "The key comes from --key-file or FOREWARN_KEY, or else is asked for or read",
            "from standard input. It is kept in ~/.config/forewarn/login.json.",
            "",
            "Example:",
            "  forewarn login --url https://forewarn.example.com"
        })
public final class LoginCommand implements Callable<Integer> {
    @Mixin
    ServerOptions server;

    @Mixin
    Output output;

    private record LoggedIn(String url, @Nullable String team, boolean admin, String file) {}

    @Override
    public Integer call() {
        URI address = server.address();
        String key = server.givenKey().orElseGet(() -> asked(address)).strip();
        Teams.Identity identity = ServerOptions.ask(
                () -> ServerOptions.connect(address, key).teams().whoami());
        new SavedLogin(address.toString(), key).write();
        return new ResponsePrinter(output)
                .show(
                        new LoggedIn(
                                address.toString(),
                                identity.team(),
                                identity.admin(),
                                SavedLogin.file().toString()),
                        "Logged in to %s as %s. The key is in %s, which only you can read."
                                .formatted(
                                        address, requireNonNullElse(identity.team(), "an admin"), SavedLogin.file()));
    }

    @SuppressWarnings("SystemConsoleNull")
    private static String asked(URI address) {
        Console console = System.console();
        if (console == null || !Output.isTerminal()) {
            return TextFile.read(InputFile.STANDARD_INPUT);
        }
        return new String(requireNonNullElse(console.readPassword("Your key for %s: ", address), new char[0]));
    }
}
