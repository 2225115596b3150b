package dev.forewarn.cli;

import dev.forewarn.cli.frame.Output;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print the script that completes commands in Bash and Zsh.",
        footer = {"", "Example:", "  forewarn completion > ~/.forewarn.sh && . ~/.forewarn.sh"})
final class CompletionCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        CommandLine root = ForewarnCommand.withAllCommands();
        root.addSubcommand("demo", launched("--port", "--empty"));
        root.addSubcommand("serve", launched("--port", "--data"));
        root.addSubcommand("backup", launched("--data", "--without-keys"));
        root.addSubcommand("restore", launched("--data", "--check"));
        Output.of(spec).verbatim(AutoComplete.bash("forewarn", root));
    }

    /** Describes a command that the launcher script runs from the server's jar. */
    private static CommandSpec launched(String... options) {
        CommandSpec command = CommandSpec.create();
        Stream.of(options)
                .forEach(name -> command.addOption(OptionSpec.builder(name).build()));
        return command;
    }
}
