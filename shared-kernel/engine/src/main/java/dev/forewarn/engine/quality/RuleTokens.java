package dev.forewarn.engine.quality;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words, numbers, quoted texts and signs of a rule, read from left to right. */
final class RuleTokens {
    private static final int MOST = 2_000;
    private static final Pattern TOKEN =
            Pattern.compile("\\s*+(?:(?<NUMBER>(?:\\d++(?:\\.\\d++)?|\\.\\d++)(?:[eE][-+]?\\d++)?)"
                    + "|(?<WORD>[\\p{L}_][\\p{L}\\p{N}_]*+)|(?<TEXT>(?:'[^']*+')++)|(?<QUOTED>(?:\"[^\"]*+\")++)|(?<NAME>(?:`[^`]*+`)++)"
                    + "|(?<SIGN><=|>=|<>|!=|==|\\S))");

    private final List<Token> tokens = new ArrayList<>();
    private int next;

    enum Type {
        NUMBER,
        WORD,
        TEXT,
        /** In double quotes, which hold a name in SQL and a text elsewhere. */
        QUOTED,
        NAME,
        SIGN
    }

    /** @param text without its quotes */
    record Token(Type type, String text) {}

    RuleTokens(String rule) {
        Matcher token = TOKEN.matcher(rule);
        for (int at = 0; token.region(at, rule.length()).lookingAt(); at = token.end()) {
            Type type = Stream.of(Type.values())
                    .filter(each -> token.group(each.name()) != null)
                    .findFirst()
                    .orElseThrow();
            String text = token.group(type.name());
            if (type == Type.TEXT || type == Type.QUOTED || type == Type.NAME) {
                String quote = text.substring(0, 1);
                text = text.substring(1, text.length() - 1).replace(quote + quote, quote);
            }
            tokens.add(new Token(type, text));
            if (tokens.size() > MOST) {
                throw BadRuleException.mistake("it has more than " + MOST + " words and signs");
            }
        }
    }

    boolean atEnd() {
        return next == tokens.size();
    }

    /** Whether a keyword, in any case, or a sign comes next. */
    boolean sees(String word) {
        Token token = atEnd() ? null : tokens.get(next);
        return token != null
                && (token.type() == Type.WORD || token.type() == Type.SIGN)
                && token.text().equalsIgnoreCase(word);
    }

    boolean takes(String word) {
        boolean seen = sees(word);
        next += seen ? 1 : 0;
        return seen;
    }

    @Nullable
    String takesOneOf(String... words) {
        return Stream.of(words).filter(this::takes).findFirst().orElse(null);
    }

    void expect(String word) {
        if (!takes(word)) {
            throw unexpected("'" + word + "'");
        }
    }

    /** The next token's text, if it is of one of these types. */
    @Nullable
    String takes(Type... types) {
        return !atEnd() && List.of(types).contains(tokens.get(next).type())
                ? tokens.get(next++).text()
                : null;
    }

    BadRuleException unexpected(String wanted) {
        if (atEnd()) {
            return BadRuleException.mistake("it ends where " + wanted + " should follow");
        }
        Token token = tokens.get(next);
        return BadRuleException.mistake(
                token.type() == Type.SIGN && "'\"`".contains(token.text())
                        ? "a quote opens and never closes"
                        : "it has '" + token.text() + "' where " + wanted + " should be");
    }
}
