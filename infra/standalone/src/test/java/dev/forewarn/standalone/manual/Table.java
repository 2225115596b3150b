package dev.forewarn.standalone.manual;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** A table in Markdown. */
final class Table {
    private Table() {}

    static String of(List<String> heads, Stream<List<String>> rows) {
        return row(heads) + "|---".repeat(heads.size()) + "|\n"
                + rows.map(Table::row).collect(joining());
    }

    static String code(String text) {
        return text.isEmpty() ? "" : "`" + text + "`";
    }

    private static String row(List<String> cells) {
        return cells.stream().map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n"));
    }
}
