package dev.forewarn.cli.querylog.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts SQL into statements, drops comments, and puts one constant in place of every literal. Dialects differ most in
 * those, and queries that differ only in their values become the same text, which is then parsed once.
 */
final class Script {

    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[A-Za-z_]\\w*+)?\\$");
    private static final Pattern NUMBER = Pattern.compile("\\d++(?:\\.\\d++)?+(?![\\w.])");
    private static final Pattern STRING_PREFIX = Pattern.compile("(?i)(?:rb|br|[rbenx])(?=['\"])");
    private static final Pattern NAME_AS_STRING =
            Pattern.compile("(?i)(?:identifier|table)\\s*+\\(\\s*+'([\\w$.\"]++)'\\s*+\\)");

    private final String sql;
    private final Dialect dialect;
    private final List<String> statements = new ArrayList<>();
    private final StringBuilder statement = new StringBuilder();
    private final Map<Pattern, Matcher> matchers = new HashMap<>();
    private int position;

    private Script(String sql, Dialect dialect) {
        this.sql = sql;
        this.dialect = dialect;
    }

    static List<String> statements(String sql, Dialect dialect) {
        Script script = new Script(sql, dialect);
        while (script.position < sql.length()) {
            script.step();
        }
        script.endStatement();
        return script.statements;
    }

    private void step() {
        char next = sql.charAt(position);
        if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
            blank(position + 1);
        } else if (at("--") || (at("#") && dialect == Dialect.BIGQUERY) || (at("//") && dialect == Dialect.SNOWFLAKE)) {
            blank(endOfLine());
        } else if (at("/*")) {
            blank(endOfComment());
        } else if (next == ';') {
            position++;
            endStatement();
        } else if (atString()) {
            string("");
        } else if (next == '"' || next == '`') {
            int end = sql.indexOf(next, position + 1);
            copy(end < 0 ? sql.length() : end + 1);
        } else if (isWordPart(next)) {
            word();
        } else {
            copy(position + 1);
        }
    }

    private void word() {
        Matcher dollars = ahead(DOLLAR_QUOTE);
        Matcher prefix = ahead(STRING_PREFIX);
        Matcher name = ahead(NAME_AS_STRING);
        Matcher number = ahead(NUMBER);
        if (dollars.lookingAt()) {
            int end = sql.indexOf(dollars.group(), dollars.end());
            literal(end < 0 ? -1 : end + dollars.group().length());
        } else if (prefix.lookingAt() && (sql.charAt(prefix.end()) == '\'' || dialect == Dialect.BIGQUERY)) {
            position = prefix.end();
            string(prefix.group().toLowerCase(Locale.ROOT));
        } else if (dialect == Dialect.SNOWFLAKE && name.lookingAt()) {
            replace(name.end(), name.group(1));
        } else if (number.lookingAt() && (position == 0 || "-.".indexOf(sql.charAt(position - 1)) < 0)) {
            // After a hyphen or a dot, digits may belong to a name such as my-project-7.
            replace(number.end(), "1");
        } else {
            int end = position;
            while (end < sql.length() && isWordPart(sql.charAt(end))) {
                end++;
            }
            copy(end);
        }
    }

    private boolean atString() {
        return at("'") || (at("\"") && dialect == Dialect.BIGQUERY);
    }

    private void string(String prefix) {
        String single = sql.substring(position, position + 1);
        String quote = dialect == Dialect.BIGQUERY && at(single.repeat(3)) ? single.repeat(3) : single;
        boolean backslashes = dialect == Dialect.BIGQUERY || dialect == Dialect.SNOWFLAKE || prefix.equals("e");
        int end = position + quote.length();
        while (end < sql.length()) {
            if ((backslashes && sql.charAt(end) == '\\') || (quote.equals("'") && sql.startsWith("''", end))) {
                end += 2;
            } else if (sql.startsWith(quote, end)) {
                literal(end + quote.length());
                return;
            } else {
                end++;
            }
        }
        literal(-1);
    }

    /** A literal without an end means that the text was cut short. It stays open, so that the parser refuses it. */
    private void literal(int end) {
        replace(end < 0 ? sql.length() : end, end < 0 ? "'" : "'1'");
    }

    private int endOfLine() {
        int end = position;
        while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    private int endOfComment() {
        int end = position + 2;
        for (int depth = 1; depth > 0 && end < sql.length(); ) {
            if (sql.startsWith("*/", end)) {
                depth--;
                end += 2;
            } else if (dialect == Dialect.POSTGRESQL && sql.startsWith("/*", end)) {
                depth++;
                end += 2;
            } else {
                end++;
            }
        }
        return end;
    }

    private void endStatement() {
        if (!statement.isEmpty()) {
            statements.add(statement.toString().strip());
            statement.setLength(0);
        }
    }

    private void blank(int end) {
        replace(end, statement.isEmpty() || statement.charAt(statement.length() - 1) == ' ' ? "" : " ");
    }

    private void copy(int end) {
        statement.append(sql, position, end);
        position = end;
    }

    private void replace(int end, String text) {
        statement.append(text);
        position = end;
    }

    private boolean at(String text) {
        return sql.startsWith(text, position);
    }

    private Matcher ahead(Pattern pattern) {
        return matchers.computeIfAbsent(pattern, unused -> pattern.matcher(sql)).region(position, sql.length());
    }

    private static boolean isWordPart(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '$';
    }
}
