package dev.forewarn.standalone;

import dev.forewarn.standalone.backup.BackupCommand;
import dev.forewarn.standalone.backup.RestoreCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The commands that need the engines: those that start a server, and those that move its data. */
@Command(
        name = "forewarn",
        subcommands = {ServeCommand.class, DemoCommand.class, BackupCommand.class, RestoreCommand.class})
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(commands().execute(args));
    }

    static CommandLine commands() {
        return new CommandLine(new Main())
                .setUnmatchedArgumentsAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr()
                            .println("forewarn " + command.getCommandName() + ": " + StartFailure.explain(failure));
                    return CommandLine.ExitCode.USAGE;
                });
    }
}
