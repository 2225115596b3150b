package dev.forewarn.cli.frame;

import java.io.Console;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The {@code --output} option, and a command's way to print. Results go to standard output, remarks to standard error. */
public final class Output {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(names = "--output", paramLabel = "FORMAT", description = "text (the default) or json.")
    Format format = Format.TEXT;

    public enum Format {
        TEXT,
        JSON
    }

    /** The colour of a highlighted word. */
    public enum Tone {
        BAD(31),
        DOUBTFUL(33),
        GOOD(32);

        private final int colour;

        Tone(int colour) {
            this.colour = colour;
        }
    }

    public static Ansi colourOfTerminal() {
        boolean declined =
                !Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty()
                        || "dumb".equals(System.getenv("TERM"));
        return !declined && isTerminal() ? Ansi.ON : Ansi.OFF;
    }

    /** From Java 22 to 24 there is a console even where output is redirected, and only a newer method tells. */
    @SuppressWarnings("SystemConsoleNull")
    public static boolean isTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }

    /** Makes an output without the mixin, for a command that defines its own {@code --output} option. */
    public static Output of(CommandSpec command) {
        Output output = new Output();
        output.command = command;
        return output;
    }

    public static JsonNode toJson(Object value) {
        return JsonMapper.shared().valueToTree(value);
    }

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** Prints the result in the form that was asked for. */
    public void result(Supplier<? extends JsonNode> json, Runnable text) {
        if (format == Format.JSON) {
            command.commandLine().getOut().println(json.get().toPrettyString());
        } else {
            text.run();
        }
    }

    public boolean forPrograms() {
        return format == Format.JSON;
    }

    public void line(String text) {
        command.commandLine().getOut().println(printable(text));
    }

    /** Prints a line with one word in colour. */
    public void line(String before, Tone tone, String word, String after) {
        String marked = command.commandLine().getColorScheme().ansi().enabled()
                ? "\033[" + tone.colour + "m" + printable(word) + "\033[0m"
                : printable(word);
        command.commandLine().getOut().println(printable(before) + marked + printable(after));
    }

    /** Prints a document exactly as it is, without escaping. */
    public void verbatim(String text) {
        command.commandLine().getOut().print(text);
    }

    public void remark(String text) {
        command.commandLine().getErr().println(printable(text));
    }

    /** Escapes control characters, so that text from a file or the server cannot steer the terminal. */
    public static String printable(String text) {
        Matcher controls = CONTROLS.matcher(text);
        return controls.find()
                ? controls.replaceAll(
                        control -> "\\\\u%04X".formatted((int) control.group().charAt(0)))
                : text;
    }
}
