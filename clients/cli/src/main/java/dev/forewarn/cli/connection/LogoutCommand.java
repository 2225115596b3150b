package dev.forewarn.cli.connection;

import dev.forewarn.cli.frame.Output;
import dev.forewarn.cli.frame.ResponsePrinter;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "logout",
        description = "Forget the key that login kept.",
        footer = {
            "",
            "The key stays valid. To end it, use: forewarn teams keys revoke",
            "",
            "Example:",
            "  forewarn logout"
        })
public final class LogoutCommand implements Callable<Integer> {
    @Mixin
    Output output;

    @Override
    public Integer call() {
        boolean forgotten = SavedLogin.forget();
        return new ResponsePrinter(output)
                .show(Map.of("forgotten", forgotten), forgotten ? "Logged out." : "You were not logged in.");
    }
}
