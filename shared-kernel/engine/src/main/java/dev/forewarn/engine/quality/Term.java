package dev.forewarn.engine.quality;

import dev.forewarn.engine.model.Kind;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression. As in SQL, its value is null where it depends on a missing one.
 *
 * @param constant the value, if it is a literal
 */
record Term(Sort sort, Evaluation evaluation, @Nullable Object constant) {

    /** What is known of a value before any record is seen. */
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

        static Sort of(Kind kind) {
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
        Object of(@Nullable Object value, Walk walk);
    }

    /** A record's values make no sense in the expression, so it cannot be said to keep the rule. */
    static final class Mismatch extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Mismatch() {
            super(null, null, false, false);
        }
    }

    static Term of(Sort sort, Evaluation evaluation) {
        return new Term(sort, evaluation, null);
    }

    static Term literal(Sort sort, Object constant) {
        return new Term(sort, (value, walk) -> constant, constant);
    }

    static Term of(Site.Operand operand) {
        Term term = of(Sort.of(operand.field().kind()), operand.value());
        return operand.field().kind() == Kind.DATE ? term.map(Sort.TIME, Temporals::instant) : term;
    }

    /** @param function gives null for a value that it cannot work on */
    Term map(Sort result, Function<Object, @Nullable Object> function) {
        return of(result, (value, walk) -> {
            Object operand = evaluation.of(value, walk);
            return operand == null ? null : defined(function.apply(operand));
        });
    }

    Term with(Term other, Sort result, BiFunction<Object, Object, @Nullable Object> function) {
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

    /** @param use what needs the sort, for the message */
    Term expect(Sort wanted, String use) {
        if (sort != wanted && sort != Sort.ANY) {
            throw BadRuleException.mistake(use + " needs " + wanted + ", and is given " + sort);
        }
        return this;
    }

    boolean isNotFalse(@Nullable Object value, Walk walk) {
        try {
            Object result = evaluation.of(value, walk);
            return result == null || result.equals(true);
        } catch (Mismatch e) {
            return false;
        }
    }

    boolean isTrue(@Nullable Object value, Walk walk) {
        try {
            return Objects.equals(evaluation.of(value, walk), true);
        } catch (Mismatch e) {
            return false;
        }
    }
}
