package dev.forewarn.engine.wire.json.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses ECMA-262 regular expressions, the dialect of JSON Schema, over code points. */
final class RegexParser {
    private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,9})(,(\\d{0,9}))?}");
    private static final Pattern GROUP = Pattern.compile("\\((\\?(:|=|!|<=|<!|<\\w+>))?");
    private static final Pattern CODE = Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|u\\{(\\p{XDigit}{1,5})}");
    private static final Pattern PROPERTY =
            Pattern.compile("[pP]\\{(L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cf]?)}");
    private static final Pattern REFERENCE = Pattern.compile("[1-9]\\d*|k<\\w+>");
    private static final Map<String, CharSet> CATEGORIES = new ConcurrentHashMap<>();
    private static final int MAX_LENGTH = 20_000;
    private static final int MAX_DEPTH = 100;

    private final String text;
    private final boolean ignoresCase;
    private int position;

    /** The text is malformed, or uses another dialect's syntax. */
    private static final class UnsupportedSyntax extends RuntimeException {}

    private RegexParser(String text) {
        this.text = text;
        // Not ECMA-262, but common in schemas written for Java, Python or Go.
        this.ignoresCase = takes("(?i)");
    }

    static Optional<RegexSyntax> read(String text) {
        try {
            RegexParser reader = new RegexParser(text);
            expect(text.length() <= MAX_LENGTH);
            RegexSyntax syntax = reader.choice(0);
            expect(reader.position == text.length());
            return Optional.of(syntax);
        } catch (UnsupportedSyntax e) {
            return Optional.empty();
        }
    }

    private RegexSyntax choice(int depth) {
        expect(depth <= MAX_DEPTH);
        List<RegexSyntax> options = new ArrayList<>();
        do {
            List<RegexSyntax> parts = new ArrayList<>();
            while (position < text.length() && !sees("|") && !sees(")")) {
                parts.add(repeated(atom(depth)));
            }
            options.add(new RegexSyntax.Sequence(parts));
        } while (takes("|"));
        return new RegexSyntax.Choice(options);
    }

    private RegexSyntax repeated(RegexSyntax atom) {
        int min = sees("+") ? 1 : 0;
        int max = sees("?") ? 1 : Integer.MAX_VALUE;
        if (!takes("*") && !takes("+") && !takes("?")) {
            Matcher count = takes(COUNT);
            if (count == null) {
                return atom;
            }
            min = Integer.parseInt(count.group(1));
            if (count.group(2) == null) {
                max = min;
            } else if (!count.group(3).isEmpty()) {
                max = Integer.parseInt(count.group(3));
            }
        }
        expect(min <= max);
        takes("?");
        return new RegexSyntax.Repeat(atom, min, max);
    }

    private RegexSyntax atom(int depth) {
        Matcher group = takes(GROUP);
        if (group != null) {
            RegexSyntax body = choice(depth + 1);
            expect(takes(")"));
            return switch (String.valueOf(group.group(2))) {
                case "=" -> new RegexSyntax.Ahead(body, false);
                case "!" -> new RegexSyntax.Ahead(body, true);
                case "<=", "<!" -> RegexSyntax.Assertion.CONDITION;
                default -> body;
            };
        }
        expect(takes(COUNT) == null);
        int next = next();
        return switch (next) {
            case '^' -> RegexSyntax.Assertion.START;
            case '$' -> RegexSyntax.Assertion.END;
            case '.' -> new RegexSyntax.Chars(CharSet.DOT);
            case '[' -> new RegexSyntax.Chars(takes("^") ? characterClass().complement() : characterClass());
            case '*', '+', '?' -> throw new UnsupportedSyntax();
            case '\\' -> {
                if (takes("b") || takes("B")) {
                    yield RegexSyntax.Assertion.CONDITION;
                }
                yield takes(REFERENCE) != null
                        ? RegexSyntax.Assertion.BACK_REFERENCE
                        : new RegexSyntax.Chars(cased(escape()));
            }
            default -> new RegexSyntax.Chars(cased(CharSet.range(next, next)));
        };
    }

    private CharSet characterClass() {
        CharSet set = CharSet.NONE;
        while (!takes("]")) {
            CharSet first = classMember();
            if (isSingle(first) && !sees("-]") && takes("-")) {
                CharSet last = classMember();
                expect(isSingle(last) && first.edges().get(0) <= last.edges().get(0));
                first = CharSet.range(first.edges().get(0), last.edges().get(0));
            } else if (!isSingle(first) && takes("-")) {
                first = first.union(CharSet.of("-"));
            }
            set = set.union(first);
            expect(set.edges().size() < 4_000);
        }
        return cased(set);
    }

    private CharSet cased(CharSet set) {
        return ignoresCase ? set.inBothCases() : set;
    }

    /** Refuses a nested class, since Java and POSIX read it as one but ECMA-262 reads it as plain characters. */
    private CharSet classMember() {
        expect(!sees("&&") && !sees("[:"));
        int next = next();
        if (next != '\\') {
            return CharSet.range(next, next);
        }
        return takes("b") ? CharSet.of("\b") : escape();
    }

    private CharSet escape() {
        Matcher code = takes(CODE);
        if (code != null) {
            int point = Integer.parseInt(code.group().replaceAll("^[xu]\\{?|}", ""), 16);
            expect(point < Character.MIN_SURROGATE
                    || point > Character.MAX_SURROGATE
                    || sees("-")
                    || text.startsWith("-", position - 7));
            return CharSet.range(point, point);
        }
        Matcher property = takes(PROPERTY);
        if (property != null) {
            expect(!ignoresCase);
            return CATEGORIES.computeIfAbsent(property.group(), RegexParser::category);
        }
        int next = next();
        return switch (next) {
            case 'd' -> CharSet.DIGIT;
            case 'D' -> CharSet.DIGIT.complement();
            case 'w' -> CharSet.WORD;
            case 'W' -> CharSet.WORD.complement();
            case 's' -> CharSet.SPACE;
            case 'S' -> CharSet.SPACE.complement();
            case 't', 'n', 'r', 'f', 'v' -> CharSet.of(String.valueOf("\t\n\r\f\u000B".charAt("tnrfv".indexOf(next))));
            default -> {
                expect(next > 127 || !Character.isLetterOrDigit(next));
                yield CharSet.range(next, next);
            }
        };
    }

    private static CharSet category(String property) {
        Matcher matcher = Pattern.compile("\\" + property).matcher("");
        return CharSet.where(
                point -> matcher.reset(Character.toString(point)).matches(),
                () -> IntStream.rangeClosed(0, CharSet.END).iterator());
    }

    private static boolean isSingle(CharSet set) {
        return set.edges().size() == 2 && set.edges().get(1) - set.edges().get(0) == 1;
    }

    private int next() {
        expect(position < text.length());
        int point = text.codePointAt(position);
        position += Character.charCount(point);
        return point;
    }

    private boolean sees(String token) {
        return text.startsWith(token, position);
    }

    private boolean takes(String token) {
        boolean seen = sees(token);
        position += seen ? token.length() : 0;
        return seen;
    }

    private @Nullable Matcher takes(Pattern token) {
        Matcher matcher = token.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher;
    }

    private static void expect(boolean condition) {
        if (!condition) {
            throw new UnsupportedSyntax();
        }
    }
}
