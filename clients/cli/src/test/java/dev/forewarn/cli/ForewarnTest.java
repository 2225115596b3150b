package dev.forewarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;

class ForewarnTest {

    static Stream<String> commands() {
        return Commands.all().stream().flatMap(ForewarnTest::withSubcommands);
    }

    private static Stream<String> withSubcommands(Class<?> type) {
        Command command = type.getAnnotation(Command.class);
        Stream<String> below = Stream.of(command.subcommands()).flatMap(ForewarnTest::withSubcommands);
        return Stream.concat(Stream.of(command.name()), below.map(name -> command.name() + " " + name));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachCommandIsListedAndHasHelpWithAnExample(String command) {
        Run help = Run.of((Object[]) (command + " --help").split(" "));
        int last = command.lastIndexOf(' ') + 1;

        assertThat(help.status()).isZero();
        assertThat(help.out()).contains("Example", "  forewarn " + command);
        assertThat(Run.of((Object[]) (command.substring(0, last) + "--help").split(" "))
                        .out())
                .contains("  " + command.substring(last) + " ");
    }

    @Test
    void completesEveryCommandAndItsOptions() {
        assertThat(Run.of("completion").out())
                .contains("_picocli_forewarn_teams_keys_issue", "_picocli_forewarn_demo", "--when-ready");
    }

    @Test
    void theHelpListsTheServerCommandsOfTheLauncher() {
        assertThat(Run.of("--help").out()).contains("demo [--port N] [--empty]", "serve [--port N] [--data DIR]");
    }

    @Test
    void tellsItsVersion() {
        assertThat(Run.of("--version").out()).startsWith("forewarn ");
    }

    @ParameterizedTest
    @CsvSource({
        "exprot, Did you mean: forewarn export",
        "diff a.yaml, Missing required parameter: 'NEW'",
        "lint a.yaml --output xml, --output",
        "lint no-such.yaml, Cannot read no-such.yaml: there is no such file",
        "lint ., it is a folder",
        "diff - -, Only one",
        "lint a\0b, is no file name",
        "export a.yaml --to pdf, great-expectations or markdown",
        "teams --url http://example.invalid add a --contact b, come after: forewarn teams add",
        "extend p-1 --by 3m, minutes or months",
        "extend p-1 --until 01/02/2027, is no date",
        "check a.yaml --rollout big-bang, parallel or in-place",
        "check, Name contract files",
        "serve, ./forewarn serve"
    })
    void wrongUsageExitsWithTwoAndNoStackTrace(String line, String message) {
        Run run = Run.of((Object[]) line.split(" "));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message).doesNotContain("Exception", "\tat ");
    }

    @Test
    void noCommandShowsTheHelpAndIsNoPass() {
        assertThat(Run.of())
                .returns(2, Run::status)
                .extracting(Run::err)
                .asString()
                .contains("Usage: forewarn");
    }

    @Test
    void aProgramGetsErrorsAsJsonToo() {
        assertThat(Run.of("lint", "no-such.yaml", "--output", "json")
                        .json()
                        .get("error")
                        .asString())
                .contains("no-such.yaml");
    }

    @Test
    void onlyTheCommandColoursTheTerminal(@TempDir Path folder) {
        Path old = Run.file(
                folder, "old.json", "{'type':'object','properties':{'a\\u001b[2J@|red b|@':{'type':'string'}}}");
        Path changed = Run.file(folder, "new.json", "{'type':'object','properties':{}}");

        assertThat(Run.of("diff", old, changed).out())
                .contains("\\u001B[2J@|red b|@")
                .doesNotContain("\033");
        assertThat(Run.coloured(CommandLine.Help.Ansi.ON, "diff", old, changed).out())
                .contains("\033[31mBREAKING\033[0m")
                .doesNotContain("\033[2J");
    }
}
