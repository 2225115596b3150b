package dev.forewarn.engine.quality;

import dev.forewarn.engine.model.TypeKind;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression. As in SQL, its value is null where it depends on a missing one.
 *
 * @param constant the value, if it is a literal
 */
record CompiledExpression(
        Kind kind, Evaluation evaluation, @Nullable Object constant) {

    /** The type of an expression, as far as it is known at compile time. */
    enum Kind {
        NUMBER("a number"),
        TEXT("text"),
        TRUTH("true or false"),
        TIME("a time"),
        TIME_OF_DAY("a time of day"),
        PERIOD("an interval"),
        COLLECTION("an array or an object"),
        ANY("any value");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        static Kind of(TypeKind kind) {
            return switch (kind) {
                case INTEGER, FLOAT, DECIMAL, NUMBER -> NUMBER;
                case STRING -> TEXT;
                case BOOLEAN -> TRUTH;
                case DATE, TIMESTAMP -> TIME;
                case TIME -> TIME_OF_DAY;
                case ARRAY, MAP, OBJECT -> COLLECTION;
                default -> ANY;
            };
        }

        @Override
        public String toString() {
            return words;
        }
    }

    interface Evaluation {
        /** @throws Mismatch if an operator meets a value that it cannot work on */
        @Nullable
        Object of(@Nullable Object value, RecordContext context);
    }

    /** An operator met a value that it cannot work on, so the record breaks the rule. */
    static final class Mismatch extends RuntimeException {

        Mismatch() {
            super(null, null, false, false);
        }
    }

    static CompiledExpression of(Kind kind, Evaluation evaluation) {
        return new CompiledExpression(kind, evaluation, null);
    }

    static CompiledExpression literal(Kind kind, Object constant) {
        return new CompiledExpression(kind, (value, context) -> constant, constant);
    }

    static CompiledExpression of(RuleScope.Operand operand) {
        CompiledExpression term = of(Kind.of(operand.field().kind()), operand.value());
        return operand.field().kind() == TypeKind.DATE ? term.map(Kind.TIME, Temporals::instant) : term;
    }

    /** @param function gives null for a value that it cannot work on */
    CompiledExpression map(Kind result, Function<Object, @Nullable Object> function) {
        return of(result, (value, context) -> {
            Object operand = evaluation.of(value, context);
            return operand == null ? null : defined(function.apply(operand));
        });
    }

    CompiledExpression with(
            CompiledExpression other, Kind result, BiFunction<Object, Object, @Nullable Object> function) {
        return of(result, (value, context) -> {
            Object left = evaluation.of(value, context);
            Object right = left == null ? null : other.evaluation.of(value, context);
            return left == null || right == null ? null : defined(function.apply(left, right));
        });
    }

    private static Object defined(@Nullable Object result) {
        if (result == null) {
            throw new Mismatch();
        }
        return result;
    }

    /** @param use the operator or function that needs this kind, for the message */
    CompiledExpression expect(Kind wanted, String use) {
        if (kind != wanted && kind != Kind.ANY) {
            throw BadRuleException.mistake(use + " needs " + wanted + ", and is given " + kind);
        }
        return this;
    }

    boolean isNotFalse(@Nullable Object value, RecordContext context) {
        try {
            Object result = evaluation.of(value, context);
            return result == null || result.equals(true);
        } catch (Mismatch e) {
            return false;
        }
    }

    boolean isTrue(@Nullable Object value, RecordContext context) {
        try {
            return Objects.equals(evaluation.of(value, context), true);
        } catch (Mismatch e) {
            return false;
        }
    }
}
