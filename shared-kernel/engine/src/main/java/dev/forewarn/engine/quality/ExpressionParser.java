package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.quality.CompiledExpression.Kind;
import dev.forewarn.engine.wording.Spelling;
import dev.forewarn.model.Decimals;
import dev.forewarn.model.Periods;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Compiles the expressions of {@code data-contracts/v1}, which are SQL conditions with {@code value} for the field. */
final class ExpressionParser {
    private static final int DEEPEST = 50;

    private final RuleTokens tokens;
    private final RuleScope scope;
    private final boolean sql;
    private int depth;
    private boolean readsData;

    private ExpressionParser(String text, RuleScope scope, boolean sql) {
        this.tokens = new RuleTokens(text);
        this.scope = scope;
        this.sql = sql;
    }

    static CompiledExpression parse(String text, RuleScope scope) {
        return new ExpressionParser(text, scope, false).whole();
    }

    /** Parses plain SQL, where double quotes hold a name and {@code value} is a column like any other. */
    static CompiledExpression parseSql(String text, RuleScope scope) {
        return new ExpressionParser(text, scope, true).whole();
    }

    private CompiledExpression whole() {
        CompiledExpression term = either();
        if (!tokens.atEnd()) {
            throw tokens.unexpected("an operator or the end");
        }
        if (!readsData) {
            throw BadRuleException.mistake("it names no field");
        }
        return Operators.truth(term, "a rule");
    }

    private CompiledExpression either() {
        return joined("or", () -> joined("and", this::negation));
    }

    private CompiledExpression joined(String word, Supplier<CompiledExpression> part) {
        List<CompiledExpression> parts = new ArrayList<>();
        do {
            parts.add(part.get());
        } while (tokens.takes(word));
        return Operators.join(parts, word.equals("or"));
    }

    private CompiledExpression negation() {
        return tokens.takes("not") ? Operators.not(nested(this::negation)) : comparison();
    }

    private CompiledExpression comparison() {
        CompiledExpression left = sum();
        if (tokens.takes("is")) {
            boolean not = tokens.takes("not");
            tokens.expect("null");
            return negated(not, Operators.isNull(left));
        }
        String operator = tokens.takesOneOf("=", "==", "!=", "<>", "<", "<=", ">", ">=");
        if (operator != null) {
            boolean unequal = operator.equals("!=") || operator.equals("<>");
            return !sql && (unequal || operator.startsWith("=")) && tokens.takes("null")
                    ? negated(unequal, Operators.isNull(left))
                    : Operators.compare(operator, left, sum());
        }
        boolean not = tokens.takes("not");
        String word = tokens.takesOneOf("in", "between", "like", "matches", "~");
        if (word == null && not) {
            throw tokens.unexpected("in, between, like or matches");
        }
        return word == null
                ? left
                : negated(
                        not,
                        switch (word) {
                            case "in" -> Operators.among(left, list());
                            case "between" -> between(left);
                            case "like" -> Operators.isLike(left, text());
                            default -> Operators.matches(left, text());
                        });
    }

    private static CompiledExpression negated(boolean not, CompiledExpression term) {
        return not ? Operators.not(term) : term;
    }

    private CompiledExpression between(CompiledExpression term) {
        CompiledExpression least = Operators.compare(">=", term, sum());
        tokens.expect("and");
        return Operators.join(List.of(least, Operators.compare("<=", term, sum())), false);
    }

    private List<CompiledExpression> list() {
        String open = tokens.takesOneOf("[", "(");
        if (open == null) {
            throw tokens.unexpected("a list such as ['a', 'b']");
        }
        List<CompiledExpression> items = new ArrayList<>();
        do {
            items.add(sum());
        } while (tokens.takes(","));
        tokens.expect(open.equals("[") ? "]" : ")");
        return items;
    }

    private CompiledExpression sum() {
        return chain(() -> chain(this::signed, "*", "/", "%"), "+", "-");
    }

    private CompiledExpression chain(Supplier<CompiledExpression> operand, String... operators) {
        CompiledExpression term = operand.get();
        int outer = depth;
        for (String operator = tokens.takesOneOf(operators);
                operator != null;
                operator = tokens.takesOneOf(operators)) {
            // Each operator adds a level of calls when the rule runs, so it counts as nesting.
            depth++;
            term = Operators.arithmetic(operator, term, nested(operand));
        }
        depth = outer;
        return term;
    }

    private CompiledExpression signed() {
        if (!tokens.takes("-")) {
            return primary();
        }
        CompiledExpression term = nested(this::signed).expect(Kind.NUMBER, "'-'");
        return term.constant() == null
                ? Operators.arithmetic("-", CompiledExpression.literal(Kind.NUMBER, 0L), term)
                : CompiledExpression.literal(
                        Kind.NUMBER,
                        RuleValues.number(RuleValues.decimal(term.constant()).negate()));
    }

    private CompiledExpression primary() {
        if (tokens.sees("(")) {
            return bracketed();
        }
        String digits = tokens.takes(RuleTokens.Type.NUMBER);
        if (digits != null) {
            Object number = RuleValues.number(digits);
            if (number == null) {
                throw BadRuleException.mistake("the number " + digits + " is too large");
            }
            return CompiledExpression.literal(Kind.NUMBER, number);
        }
        String text =
                sql ? tokens.takes(RuleTokens.Type.TEXT) : tokens.takes(RuleTokens.Type.TEXT, RuleTokens.Type.QUOTED);
        if (text != null) {
            return CompiledExpression.literal(Kind.TEXT, text);
        }
        String quoted = tokens.takes(RuleTokens.Type.NAME, RuleTokens.Type.QUOTED);
        if (quoted != null) {
            return field(quoted);
        }
        String word = tokens.takes(RuleTokens.Type.WORD);
        if (word == null) {
            throw tokens.unexpected("a value");
        }
        return tokens.sees("(") ? call(word.toLowerCase(Locale.ROOT)) : word(word);
    }

    private CompiledExpression word(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (lower.equals("value") && !sql && !(scope.isRoot() && RuleScope.member(scope.field(), word) != null)) {
            return CompiledExpression.of(scope.descend(own(), members()));
        }
        if (RuleScope.member(scope.holder(), word) != null) {
            return field(word);
        }
        return switch (lower) {
            case "true", "false" -> CompiledExpression.literal(Kind.TRUTH, Boolean.valueOf(lower));
            case "interval" -> interval();
            case "current_timestamp" -> now();
            case "current_date" -> today();
            case "not_null" -> Operators.not(Operators.isNull(CompiledExpression.of(own())));
            case "array_length", "length" -> Operators.call(lower, CompiledExpression.of(own()));
            case "null" ->
                throw BadRuleException.mistake("nothing can be compared with null; write 'is null' or 'is not null'");
            default -> field(word);
        };
    }

    private CompiledExpression call(String name) {
        if (name.equals("now") || name.equals("today")) {
            tokens.expect("(");
            tokens.expect(")");
            return name.equals("now") ? now() : today();
        }
        if (!Operators.FUNCTIONS.contains(name)) {
            List<String> known = Stream.concat(Operators.FUNCTIONS.stream(), Stream.of("now", "today"))
                    .toList();
            throw BadRuleException.mistake("there is no function '" + name + "'" + Spelling.suggest(name, known));
        }
        return Operators.call(name, bracketed());
    }

    private CompiledExpression bracketed() {
        tokens.expect("(");
        CompiledExpression term = nested(this::either);
        tokens.expect(")");
        return term;
    }

    /** {@code interval '1 day 2 hours'}, {@code interval '2' day} or {@code interval 2 days}. */
    private CompiledExpression interval() {
        String text = requireNonNullElse(tokens.takes(RuleTokens.Type.NUMBER), "");
        text = text.isEmpty() ? text() : text;
        if (Decimals.parse(text) != null) {
            text += " " + requireNonNullElse(tokens.takes(RuleTokens.Type.WORD), "");
        }
        Duration total = Duration.ZERO;
        for (String part : text.strip().split("(?<=\\p{L}) ++(?=\\d)", -1)) {
            Duration period = Periods.parse(part);
            if (period == null) {
                throw BadRuleException.mistake("'" + text.strip() + "' is no interval; write one like '5 minutes'");
            }
            total = total.plus(period);
        }
        return CompiledExpression.literal(Kind.PERIOD, total);
    }

    private static CompiledExpression now() {
        return CompiledExpression.of(Kind.TIME, (value, context) -> context.now);
    }

    private static CompiledExpression today() {
        return CompiledExpression.of(Kind.TIME, (value, context) -> context.now.truncatedTo(ChronoUnit.DAYS));
    }

    private RuleScope.Operand own() {
        scope.requireField("to check; add 'field'");
        readsData = true;
        return scope.own();
    }

    private CompiledExpression field(String first) {
        readsData = true;
        return CompiledExpression.of(
                scope.find(Stream.concat(Stream.of(first), members().stream()).toList()));
    }

    private List<String> members() {
        List<String> names = new ArrayList<>();
        while (tokens.takes(".")) {
            String name = tokens.takes(RuleTokens.Type.WORD, RuleTokens.Type.NAME, RuleTokens.Type.QUOTED);
            if (name == null) {
                throw tokens.unexpected("a field's name");
            }
            names.add(name);
        }
        return names;
    }

    private String text() {
        String text = tokens.takes(RuleTokens.Type.TEXT, RuleTokens.Type.QUOTED);
        if (text == null) {
            throw tokens.unexpected("a text in quotes");
        }
        return text;
    }

    private CompiledExpression nested(Supplier<CompiledExpression> part) {
        if (++depth > DEEPEST) {
            throw BadRuleException.mistake("it nests more than " + DEEPEST + " levels deep");
        }
        CompiledExpression term = part.get();
        depth--;
        return term;
    }
}
