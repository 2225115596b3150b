package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.quality.CompiledExpression.Kind;
import dev.forewarn.engine.wire.json.pattern.TextPattern;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The operators and functions of rules. Each refuses operands of the wrong type at compile time. */
final class Operators {
    static final List<String> FUNCTIONS =
            List.of("array_length", "length", "len", "char_length", "abs", "lower", "upper", "trim");

    private Operators() {}

    static CompiledExpression compare(String operator, CompiledExpression left, CompiledExpression right) {
        IntPredicate holds = switch (operator) {
            case "<" -> order -> order < 0;
            case "<=" -> order -> order <= 0;
            case ">" -> order -> order > 0;
            case ">=" -> order -> order >= 0;
            case "=", "==" -> order -> order == 0;
            default -> order -> order != 0;
        };
        CompiledExpression a = coerced(left, right.kind());
        CompiledExpression b = coerced(right, left.kind());
        boolean ordering = holds.test(-1) != holds.test(1);
        if (a.kind() != b.kind() && a.kind() != Kind.ANY && b.kind() != Kind.ANY) {
            throw BadRuleException.mistake("it compares " + left.kind() + " with " + right.kind());
        }
        if (!ordering) {
            boolean equal = holds.test(0);
            return a.with(b, Kind.TRUTH, (x, y) -> x.equals(y) == equal);
        }
        if (a.kind() == Kind.COLLECTION) {
            throw BadRuleException.mistake("arrays and objects have no order; compare their array_length");
        }
        return a.with(
                b, Kind.TRUTH, (x, y) -> RuleValues.comparable(x, y) ? holds.test(RuleValues.compare(x, y)) : null);
    }

    /** Converts text or an epoch count to a time if the other operand is one, since schemas and rules often hold times so. */
    private static CompiledExpression coerced(CompiledExpression term, Kind other) {
        Function<Object, @Nullable Object> reading;
        if (other == Kind.TIME && Set.of(Kind.TEXT, Kind.NUMBER, Kind.ANY).contains(term.kind())) {
            reading = Temporals::instant;
        } else if (other == Kind.TIME_OF_DAY && term.kind() == Kind.TEXT) {
            reading = text -> Temporals.time(text.toString());
        } else {
            return term;
        }
        Object constant = term.constant();
        if (constant == null) {
            return term.map(other, reading);
        }
        Object read = reading.apply(constant);
        if (read == null) {
            throw BadRuleException.mistake("'" + constant + "' is not " + other + " in ISO 8601");
        }
        return CompiledExpression.literal(other, read);
    }

    static CompiledExpression among(CompiledExpression term, List<CompiledExpression> listed) {
        List<CompiledExpression> tests =
                listed.stream().map(item -> compare("=", term, item)).toList();
        if (listed.stream().allMatch(item -> item.constant() != null && item.kind() == term.kind())) {
            Set<Object> constants =
                    listed.stream().map(item -> requireNonNull(item.constant())).collect(Collectors.toSet());
            return term.map(Kind.TRUTH, constants::contains);
        }
        return join(tests, true);
    }

    /** @param decisive the value that settles it: true for "or", and false for "and" */
    static CompiledExpression join(List<CompiledExpression> parts, boolean decisive) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<CompiledExpression> truths = parts.stream()
                .map(part -> truth(part, decisive ? "'or'" : "'and'"))
                .toList();
        return CompiledExpression.of(Kind.TRUTH, (value, context) -> {
            Boolean result = !decisive;
            for (CompiledExpression part : truths) {
                Object one = part.evaluation().of(value, context);
                if (one == null) {
                    result = null;
                } else if (one.equals(decisive)) {
                    return decisive;
                }
            }
            return result;
        });
    }

    static CompiledExpression not(CompiledExpression term) {
        return truth(term, "'not'").map(Kind.TRUTH, truth -> truth.equals(false));
    }

    static CompiledExpression truth(CompiledExpression term, String use) {
        return term.expect(Kind.TRUTH, use).kind() == Kind.TRUTH
                ? term
                : term.map(Kind.TRUTH, value -> value instanceof Boolean ? value : null);
    }

    static CompiledExpression isNull(CompiledExpression term) {
        return CompiledExpression.of(
                Kind.TRUTH, (value, context) -> term.evaluation().of(value, context) == null);
    }

    static CompiledExpression matches(CompiledExpression term, String expression) {
        TextPattern pattern = pattern(expression);
        return term.expect(Kind.TEXT, "a pattern")
                .map(Kind.TRUTH, value -> value instanceof String text ? pattern.isFoundIn(text) : null);
    }

    static CompiledExpression isLike(CompiledExpression term, String wildcards) {
        StringBuilder expression = new StringBuilder("^");
        for (int i = 0; i < wildcards.length(); i++) {
            char c = wildcards.charAt(i);
            switch (c) {
                case '%' -> expression.append("[\\s\\S]*");
                case '_' -> expression.append("[\\s\\S]");
                default ->
                    expression
                            .append("\\^$.|?*+()[]{}".indexOf(c) < 0 ? "" : "\\")
                            .append(c);
            }
        }
        return matches(term, expression + "$");
    }

    static TextPattern pattern(String expression) {
        return TextPattern.of(expression)
                .orElseThrow(() -> BadRuleException.mistake("'" + expression + "' is no regular expression"));
    }

    static CompiledExpression arithmetic(String operator, CompiledExpression left, CompiledExpression right) {
        boolean minus = operator.equals("-");
        if (minus || operator.equals("+")) {
            if (right.kind() == Kind.PERIOD && left.kind() == Kind.PERIOD) {
                return left.with(right, Kind.PERIOD, (a, b) -> ((Duration) a).plus(signed(b, minus)));
            }
            if (right.kind() == Kind.PERIOD) {
                return coerced(left, Kind.TIME)
                        .expect(Kind.TIME, "an interval")
                        .with(right, Kind.TIME, (a, b) -> moved(a, signed(b, minus)));
            }
            if (minus && left.kind() == Kind.TIME && right.constant() == null) {
                return left.with(
                        coerced(right, Kind.TIME).expect(Kind.TIME, "'-'"),
                        Kind.PERIOD,
                        (a, b) -> Duration.between((Instant) b, (Instant) a));
            }
            if (left.kind() == Kind.TIME) {
                throw BadRuleException.mistake("a time moves by an interval, as in now() - interval '2 days'");
            }
        }
        String use = "'" + operator + "'";
        return left.expect(Kind.NUMBER, use)
                .with(right.expect(Kind.NUMBER, use), Kind.NUMBER, (a, b) -> calculate(operator, a, b));
    }

    private static Duration signed(Object period, boolean minus) {
        return minus ? ((Duration) period).negated() : (Duration) period;
    }

    private static @Nullable Instant moved(Object time, Duration by) {
        try {
            return ((Instant) time).plus(by);
        } catch (DateTimeException | ArithmeticException outOfRange) {
            return null;
        }
    }

    private static @Nullable Object calculate(String operator, Object left, Object right) {
        if (!isFinite(left) || !isFinite(right)) {
            return null;
        }
        BigDecimal a = RuleValues.decimal(left);
        BigDecimal b = RuleValues.decimal(right);
        try {
            return RuleValues.number(
                    switch (operator) {
                        case "+" -> a.add(b);
                        case "-" -> a.subtract(b);
                        case "*" -> a.multiply(b);
                        case "/" -> a.divide(b, MathContext.DECIMAL128);
                        default -> a.remainder(b);
                    });
        } catch (ArithmeticException | UnreadableException byZeroOrVast) {
            return null;
        }
    }

    private static boolean isFinite(Object value) {
        return value instanceof Long || value instanceof BigDecimal;
    }

    /** @param name one of {@link #FUNCTIONS} */
    static CompiledExpression call(String name, CompiledExpression argument) {
        return switch (name) {
            case "abs" ->
                argument.expect(Kind.NUMBER, name)
                        .map(
                                Kind.NUMBER,
                                value -> isFinite(value)
                                        ? RuleValues.number(
                                                RuleValues.decimal(value).abs())
                                        : null);
            case "lower" -> onText(name, argument, text -> text.toLowerCase(Locale.ROOT));
            case "upper" -> onText(name, argument, text -> text.toUpperCase(Locale.ROOT));
            case "trim" -> onText(name, argument, String::strip);
            default -> {
                boolean ofItems = name.equals("array_length") || argument.kind() == Kind.COLLECTION;
                yield argument.expect(ofItems ? Kind.COLLECTION : Kind.TEXT, name)
                        .map(Kind.NUMBER, value -> {
                            long length = RuleValues.length(value);
                            return length < 0 ? null : length;
                        });
            }
        };
    }

    private static CompiledExpression onText(String name, CompiledExpression argument, UnaryOperator<String> function) {
        return argument.expect(Kind.TEXT, name)
                .map(Kind.TEXT, value -> value instanceof String text ? function.apply(text) : null);
    }
}
