package dev.forewarn.engine.export;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Escapes users' text for Markdown, so that it makes no markup, link or mention. */
public final class MarkdownText {

    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$#]");

    /** GitHub and GitLab link mentions, issue numbers and URLs even when escaped, so these get an invisible joiner. */
    private static final Pattern LINKED = Pattern.compile("(?i)@|[#!](?=\\d)|:(?=//)|\\bwww(?=\\.)");

    private MarkdownText() {}

    /** Returns the text escaped and on one line. Do not start a line with it, since more characters are markup there. */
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
