package dev.forewarn.standalone.manual;

import static java.util.stream.Collectors.joining;

import dev.forewarn.cli.ForewarnCommand;
import dev.forewarn.cli.frame.Output;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The help of each command. */
final class CommandsPage {
    private static final Set<String> EVERYWHERE = Set.of("--help", "--url", "--key-file");
    private static final String HEAD = """
            This is each command's `--help`. [Command line](cli.md) has what they share: exit statuses, times, `--output json`, and `--url` and `--key-file`.
            `demo`, `serve`, `backup` and `restore` are in [Operation](operation.md).
            """;

    private CommandsPage() {}

    static String text() {
        return below(ForewarnCommand.withAllCommands())
                .map(CommandsPage::section)
                .collect(joining("", HEAD, ""));
    }

    private static Stream<CommandSpec> below(CommandLine parent) {
        return parent.getSubcommands().values().stream()
                .distinct()
                .flatMap(command -> Stream.concat(Stream.of(command.getCommandSpec()), below(command)));
    }

    private static String section(CommandSpec command) {
        List<List<String>> rows = Stream.<ArgSpec>concat(
                        command.positionalParameters().stream(),
                        command.options().stream().filter(CommandsPage::isItsOwn))
                .filter(argument -> !argument.hidden())
                .map(argument -> List.of(Table.code(name(argument)), words(argument.description())))
                .toList();
        return "\n%s %s\n\n%s\n\n%s```text\n%s\n```\n"
                .formatted(
                        command.parent().parent() == null ? "##" : "###",
                        command.qualifiedName().substring("forewarn ".length()),
                        words(command.usageMessage().description()),
                        rows.isEmpty() ? "" : Table.of(List.of("Argument", "Meaning"), rows.stream()) + "\n",
                        String.join("\n", command.usageMessage().footer())
                                .formatted()
                                .strip());
    }

    private static boolean isItsOwn(OptionSpec option) {
        return !EVERYWHERE.contains(option.longestName()) && option.type() != Output.Format.class;
    }

    private static String name(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            String name = option.negatable() ? option.longestName().replace("--", "--[no-]") : option.longestName();
            return option.arity().max() == 0 ? name : name + " " + option.paramLabel();
        }
        String label = argument.paramLabel() + (argument.isMultiValue() ? "…" : "");
        return argument.arity().min() == 0 ? "[" + label + "]" : label;
    }

    /** Help is plain text, so nothing in it may turn into markup. */
    private static String words(String[] lines) {
        return String.join(" ", lines).replaceAll("\\s+", " ").strip().replaceAll("[*<]", "\\\\$0");
    }
}
