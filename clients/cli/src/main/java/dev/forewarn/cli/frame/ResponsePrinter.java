package dev.forewarn.cli.frame;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints the server's responses as text or JSON. They hold other people's text, which is kept to one line, so that it
 * cannot pass for another row or for a command to a CI runner.
 */
public final class ResponsePrinter {
    private static final Pattern LINE_BREAKS = Pattern.compile("(?:\\R|\\t)+");
    private static final int WIDEST_COLUMN = 48;

    private final Output output;

    public ResponsePrinter(Output output) {
        this.output = output;
    }

    public static String oneLine(String text) {
        return Output.printable(LINE_BREAKS.matcher(text).replaceAll(" "));
    }

    /** Formats a constant such as {@code IN_PLACE} for use in a sentence. */
    public static String words(Object constant) {
        return constant.toString().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** @param team null for a reader that no team has claimed */
    public static String consumer(@Nullable String team, String name) {
        return requireNonNullElse(team, "(unclaimed)") + "/" + name;
    }

    /** Quotes an argument as a shell would need it. */
    public static String argument(String text) {
        return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** Prints a record or a map as JSON, or else the text. */
    public int show(Object value, Runnable text) {
        output.result(() -> Output.toJson(value), text);
        return ExitStatus.YES;
    }

    public int show(Object value, String sentence) {
        return show(value, () -> line(sentence));
    }

    /** @param header the columns' names, with a comma between them */
    public <T> int list(List<T> items, String whenEmpty, String header, Function<T, List<String>> row) {
        return show(Map.of("items", items), () -> table(items, whenEmpty, header, row));
    }

    public <T> void table(List<T> items, String whenEmpty, String header, Function<T, List<String>> row) {
        if (items.isEmpty()) {
            line(whenEmpty);
        } else {
            columns(
                    "",
                    Stream.concat(
                                    Stream.of(List.of(header.split(","))),
                                    items.stream().map(row))
                            .toList());
        }
    }

    /** Prints indented rows after an empty line. With no rows, it prints nothing. */
    public void block(List<List<String>> rows) {
        if (!rows.isEmpty()) {
            line("");
            columns("  ", rows);
        }
    }

    public void line(String text) {
        output.line(oneLine(text));
    }

    public void paragraph(String text) {
        line("");
        line(text);
    }

    public void remark(String text) {
        output.remark(oneLine(text));
    }

    public void findings(List<Finding> findings) {
        if (!findings.isEmpty()) {
            line("");
        }
        findings.forEach(finding -> finding(finding.severity(), finding.message()));
    }

    public void finding(String severity, String message) {
        Output.Tone tone = switch (severity) {
            case "BREAKING" -> Output.Tone.BAD;
            case "SAFE" -> Output.Tone.GOOD;
            default -> Output.Tone.DOUBTFUL;
        };
        String gap = " ".repeat(Math.max(2, 10 - severity.length()));
        output.line("  ", tone, severity, gap + oneLine(message));
    }

    private void columns(String indent, List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int i = 0; i < row.size() - 1; i++) {
                widths.merge(i, Math.min(WIDEST_COLUMN, oneLine(row.get(i)).length()), Math::max);
            }
        }
        for (List<String> row : rows) {
            StringBuilder text = new StringBuilder(indent);
            for (int i = 0; i < row.size(); i++) {
                String cell = oneLine(row.get(i));
                text.append(cell).append(" ".repeat(2 + Math.max(0, widths.getOrDefault(i, 0) - cell.length())));
            }
            output.line(text.toString().stripTrailing());
        }
    }
}
