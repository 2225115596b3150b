package dev.forewarn.cli.connection;

import dev.forewarn.cli.frame.Output;
import dev.forewarn.cli.frame.ResponsePrinter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** A command that asks the server, and prints text or JSON. */
public abstract class ServerCommand implements Callable<Integer> {
    @Mixin
    ServerOptions server;

    @Mixin
    protected Output output;

    /** Runs the command, and returns its exit status. An uncaught refusal ends it with the server's message. */
    protected abstract int run(ServerSession session, ResponsePrinter printer);

    @Override
    public final Integer call() {
        return ServerOptions.ask(() -> run(new ServerSession(server.connect()), new ResponsePrinter(output)));
    }
}
