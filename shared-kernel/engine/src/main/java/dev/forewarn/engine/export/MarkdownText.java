package dev.forewarn.engine.export;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps what users wrote as text in Markdown: it makes no markup, link or mention. */
public final class MarkdownText {

    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$#]");

    /** Forges find mentions, references and addresses in the rendered text, where escapes are gone. */
    private static final Pattern LINKED = Pattern.compile("(?i)@|[#!](?=\\d)|:(?=//)|\\bwww(?=\\.)");

    private MarkdownText() {}

    /** On one line. It must not start that line, where more characters have a meaning. */
    public static String of(String text) {
        String unlinked = LINKED.matcher(text.replaceAll("[\\p{Cc}\\v]+", " ")).replaceAll("$0\u2060");
        return MARKUP.matcher(unlinked)
                .replaceAll("\\\\$0")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }

    /** A row of a table, with its line break. */
    public static String row(List<String> cells) {
        return cells.stream().map(MarkdownText::of).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
