package dev.forewarn.cli.frame;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever goes wrong into a short message and an exit status. */
public final class ErrorPrinter {
    private static final String DEBUG = "FOREWARN_DEBUG";

    private ErrorPrinter() {}

    public static int wrongUsage(ParameterException error, String[] args) {
        CommandLine command = error.getCommandLine();
        if (args.length == 0) {
            command.usage(command.getErr());
        } else if (command.getParent() == null && List.of("demo", "serve").contains(args[0])) {
            command.getErr()
                    .println("forewarn: This jar holds no server. Run ./forewarn " + args[0]
                            + " from the project's root.");
        } else {
            command.getErr().println("forewarn: " + Output.printable(String.valueOf(error.getMessage())));
            UnmatchedArgumentException.printSuggestions(error, command.getErr());
            command.getErr().println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        }
        return ExitStatus.WRONG_INPUT;
    }

    /** Runs the command. A crash must not end with the JVM's status 1, which would read as a verdict. */
    public static int guarding(ParseResult parsed) {
        requireArgumentsLast(parsed.subcommand());
        try {
            return new CommandLine.RunLast().execute(parsed);
        } catch (ExecutionException e) {
            return report(parsed, Objects.requireNonNullElse(e.getCause(), e));
        } catch (VirtualMachineError | LinkageError e) {
            return report(parsed, e);
        }
    }

    /** Refuses {@code teams --url X add}, where {@code add} would miss the option and ask another server. */
    private static void requireArgumentsLast(@Nullable ParseResult group) {
        if (group != null && group.hasSubcommand()) {
            CommandLine command = group.subcommand().commandSpec().commandLine();
            if (!group.matchedArgs().isEmpty() && !group.isUsageHelpRequested()) {
                throw new ParameterException(
                        command,
                        "Options and arguments come after: "
                                + command.getCommandSpec().qualifiedName());
            }
            requireArgumentsLast(group.subcommand());
        }
    }

    private static int report(ParseResult parsed, Throwable error) {
        List<CommandLine> commands = parsed.asCommandLineList();
        CommandLine command = commands.get(commands.size() - 1);
        CommandFailure failure = asFailure(error);
        command.getErr().println("forewarn: " + Output.printable(String.valueOf(failure.getMessage())));
        if (System.getenv(DEBUG) != null) {
            error.printStackTrace(command.getErr());
        }
        Object format = command.getParseResult().matchedOptionValue("--output", null);
        if (String.valueOf(format).equals(Output.Format.JSON.name())) {
            command.getOut().println(failure.json().toPrettyString());
        }
        return failure.status();
    }

    private static CommandFailure asFailure(Throwable error) {
        if (error instanceof CommandFailure failure) {
            return failure;
        }
        return CommandFailure.wrongInput(
                error instanceof OutOfMemoryError
                        ? "The input needs more memory. Give Java more, as in JAVA_TOOL_OPTIONS=-Xmx4g."
                        : "An unexpected error: %s. Set %s=1 to see where, and please report it."
                                .formatted(error, DEBUG));
    }
}
