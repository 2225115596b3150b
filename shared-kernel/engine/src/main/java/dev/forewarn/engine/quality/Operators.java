package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.quality.CompiledExpression.Sort;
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
        CompiledExpression a = like(left, right.sort());
        CompiledExpression b = like(right, left.sort());
        boolean ordering = holds.test(-1) != holds.test(1);
        if (a.sort() != b.sort() && a.sort() != Sort.ANY && b.sort() != Sort.ANY) {
            throw BadRuleException.mistake("it compares " + left.sort() + " with " + right.sort());
        }
        if (!ordering) {
            boolean equal = holds.test(0);
            return a.with(b, Sort.TRUTH, (x, y) -> x.equals(y) == equal);
        }
        if (a.sort() == Sort.COLLECTION) {
            throw BadRuleException.mistake("arrays and objects have no order; compare their array_length");
        }
        return a.with(
                b, Sort.TRUTH, (x, y) -> RuleValues.comparable(x, y) ? holds.test(RuleValues.compare(x, y)) : null);
    }

    /** Converts text or an epoch count to a time if the other operand is one, since schemas and rules often hold times so. */
    private static CompiledExpression like(CompiledExpression term, Sort other) {
        Function<Object, @Nullable Object> reading;
        if (other == Sort.TIME && Set.of(Sort.TEXT, Sort.NUMBER, Sort.ANY).contains(term.sort())) {
            reading = Temporals::instant;
        } else if (other == Sort.TIME_OF_DAY && term.sort() == Sort.TEXT) {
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
        if (listed.stream().allMatch(item -> item.constant() != null && item.sort() == term.sort())) {
            Set<Object> constants =
                    listed.stream().map(item -> requireNonNull(item.constant())).collect(Collectors.toSet());
            return term.map(Sort.TRUTH, constants::contains);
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
        return CompiledExpression.of(Sort.TRUTH, (value, walk) -> {
            Boolean result = !decisive;
            for (CompiledExpression part : truths) {
                Object one = part.evaluation().of(value, walk);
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
        return truth(term, "'not'").map(Sort.TRUTH, truth -> truth.equals(false));
    }

    static CompiledExpression truth(CompiledExpression term, String use) {
        return term.expect(Sort.TRUTH, use).sort() == Sort.TRUTH
                ? term
                : term.map(Sort.TRUTH, value -> value instanceof Boolean ? value : null);
    }

    static CompiledExpression isNull(CompiledExpression term) {
        return CompiledExpression.of(
                Sort.TRUTH, (value, walk) -> term.evaluation().of(value, walk) == null);
    }

    static CompiledExpression matches(CompiledExpression term, String expression) {
        TextPattern pattern = pattern(expression);
        return term.expect(Sort.TEXT, "a pattern")
                .map(Sort.TRUTH, value -> value instanceof String text ? pattern.isFoundIn(text) : null);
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
            if (right.sort() == Sort.PERIOD && left.sort() == Sort.PERIOD) {
                return left.with(right, Sort.PERIOD, (a, b) -> ((Duration) a).plus(signed(b, minus)));
            }
            if (right.sort() == Sort.PERIOD) {
                return like(left, Sort.TIME)
                        .expect(Sort.TIME, "an interval")
                        .with(right, Sort.TIME, (a, b) -> moved(a, signed(b, minus)));
            }
            if (minus && left.sort() == Sort.TIME && right.constant() == null) {
                return left.with(
                        like(right, Sort.TIME).expect(Sort.TIME, "'-'"),
                        Sort.PERIOD,
                        (a, b) -> Duration.between((Instant) b, (Instant) a));
            }
            if (left.sort() == Sort.TIME) {
                throw BadRuleException.mistake("a time moves by an interval, as in now() - interval '2 days'");
            }
        }
        String use = "'" + operator + "'";
        return left.expect(Sort.NUMBER, use)
                .with(right.expect(Sort.NUMBER, use), Sort.NUMBER, (a, b) -> calculate(operator, a, b));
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
                argument.expect(Sort.NUMBER, name)
                        .map(
                                Sort.NUMBER,
                                value -> isFinite(value)
                                        ? RuleValues.number(
                                                RuleValues.decimal(value).abs())
                                        : null);
            case "lower" -> onText(name, argument, text -> text.toLowerCase(Locale.ROOT));
            case "upper" -> onText(name, argument, text -> text.toUpperCase(Locale.ROOT));
            case "trim" -> onText(name, argument, String::strip);
            default -> {
                boolean ofItems = name.equals("array_length") || argument.sort() == Sort.COLLECTION;
                yield argument.expect(ofItems ? Sort.COLLECTION : Sort.TEXT, name)
                        .map(Sort.NUMBER, value -> {
                            long length = RuleValues.length(value);
                            return length < 0 ? null : length;
                        });
            }
        };
    }

    private static CompiledExpression onText(String name, CompiledExpression argument, UnaryOperator<String> function) {
        return argument.expect(Sort.TEXT, name)
                .map(Sort.TEXT, value -> value instanceof String text ? function.apply(text) : null);
    }
}
