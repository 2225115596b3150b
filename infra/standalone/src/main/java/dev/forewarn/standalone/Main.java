package dev.forewarn.standalone;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The two commands that start a server. */
@Command(
        name = "forewarn",
        subcommands = {ServeCommand.class, DemoCommand.class})
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        CommandLine commands = new CommandLine(new Main())
                .setUnmatchedArgumentsAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr()
                            .println("forewarn " + command.getCommandName() + ": " + StartFailure.explain(failure));
                    return CommandLine.ExitCode.USAGE;
                });
        System.exit(commands.execute(args));
    }
}
