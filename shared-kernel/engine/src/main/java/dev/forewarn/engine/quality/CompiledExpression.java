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
        Sort sort, Evaluation evaluation, @Nullable Object constant) {

    /** The type of an expression, as far as it is known at compile time. */
    enum Sort {
        NUMBER("a number"),
        TEXT("text"),
        TRUTH("true or false"),
        TIME("a time"),
        TIME_OF_DAY("a time of day"),
        PERIOD("an interval"),
        COLLECTION("an array or an object"),
        ANY("any value");

        private final String words;

        Sort(String words) {
            this.words = words;
        }

        static Sort of(TypeKind kind) {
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
        Object of(@Nullable Object value, RecordContext walk);
    }

    /** An operator met a value that it cannot work on, so the record breaks the rule. */
    static final class Mismatch extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Mismatch() {
            super(null, null, false, false);
        }
    }

    static CompiledExpression of(Sort sort, Evaluation evaluation) {
        return new CompiledExpression(sort, evaluation, null);
    }

    static CompiledExpression literal(Sort sort, Object constant) {
        return new CompiledExpression(sort, (value, walk) -> constant, constant);
    }

    static CompiledExpression of(RuleScope.Operand operand) {
        CompiledExpression term = of(Sort.of(operand.field().kind()), operand.value());
        return operand.field().kind() == TypeKind.DATE ? term.map(Sort.TIME, Temporals::instant) : term;
    }

    /** @param function gives null for a value that it cannot work on */
    CompiledExpression map(Sort result, Function<Object, @Nullable Object> function) {
        return of(result, (value, walk) -> {
            Object operand = evaluation.of(value, walk);
            return operand == null ? null : defined(function.apply(operand));
        });
    }

    CompiledExpression with(
            CompiledExpression other, Sort result, BiFunction<Object, Object, @Nullable Object> function) {
        return of(result, (value, walk) -> {
            Object left = evaluation.of(value, walk);
            Object right = left == null ? null : other.evaluation.of(value, walk);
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
    CompiledExpression expect(Sort wanted, String use) {
        if (sort != wanted && sort != Sort.ANY) {
            throw BadRuleException.mistake(use + " needs " + wanted + ", and is given " + sort);
        }
        return this;
    }

    boolean isNotFalse(@Nullable Object value, RecordContext walk) {
        try {
            Object result = evaluation.of(value, walk);
            return result == null || result.equals(true);
        } catch (Mismatch e) {
            return false;
        }
    }

    boolean isTrue(@Nullable Object value, RecordContext walk) {
        try {
            return Objects.equals(evaluation.of(value, walk), true);
        } catch (Mismatch e) {
            return false;
        }
    }
}
