package dev.forewarn.cli.connection;

import dev.forewarn.cli.frame.Output;
import dev.forewarn.cli.frame.Screen;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** A command that asks the server, and prints text or JSON. */
public abstract class ServerCommand implements Callable<Integer> {
    @Mixin
    Server server;

    @Mixin
    protected Output output;

    /** Returns the exit status. A refusal that it lets through ends the command with the server's message. */
    protected abstract int run(Session session, Screen screen);

    @Override
    public final Integer call() {
        return Server.ask(() -> run(new Session(server.connect()), new Screen(output)));
    }
}
