package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** Runs the server's commands that end by themselves, in this process. */
final class Operator {
    private Operator() {}

    /** Returns all that it printed. A list among the arguments stands for its items. */
    static String run(int status, Object... arguments) {
        StringWriter said = new StringWriter();
        PrintWriter out = new PrintWriter(said, true);
        String[] words = Stream.of(arguments)
                .flatMap(argument -> argument instanceof List<?> several ? several.stream() : Stream.of(argument))
                .map(String::valueOf)
                .toArray(String[]::new);
        assertThat(Main.commands().setOut(out).setErr(out).execute(words))
                .as(said.toString())
                .isEqualTo(status);
        return said.toString();
    }
}
