package dev.forewarn.engine.wire.json;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One condition on a value. A rule about one kind of value holds for all other kinds. */
sealed interface ValueRule {
    long UNLIMITED = Long.MAX_VALUE;

    /** The schemas within this rule. */
    default List<SchemaNode> children() {
        return List.of();
    }

    /** Returns the rule without its children. Rules with equal labels and equivalent children are equivalent. */
    default Object label() {
        return children().isEmpty() ? this : getClass().getSimpleName();
    }

    default boolean concerns(JsonKind kind) {
        return true;
    }

    /** A rule whose children apply to the value itself, and not to its parts. */
    sealed interface InPlace extends ValueRule {}

    sealed interface OnObjects extends ValueRule {
        @Override
        default boolean concerns(JsonKind kind) {
            return kind == JsonKind.OBJECT;
        }
    }

    sealed interface OnArrays extends ValueRule {
        @Override
        default boolean concerns(JsonKind kind) {
            return kind == JsonKind.ARRAY;
        }
    }

    sealed interface OnStrings extends ValueRule {
        @Override
        default boolean concerns(JsonKind kind) {
            return kind == JsonKind.STRING;
        }
    }

    sealed interface OnNumbers extends ValueRule {
        @Override
        default boolean concerns(JsonKind kind) {
            return kind.isNumber();
        }
    }

    record Types(Set<JsonKind> kinds) implements ValueRule {}

    /** {@code enum} and {@code const}, with {@linkplain JsonText#canonical canonical} values. */
    record Values(Set<JsonNode> values) implements ValueRule {}

    /** The length of a string or array, or the number of an object's properties. */
    record Size(JsonKind of, long min, long max) implements ValueRule {
        @Override
        public boolean concerns(JsonKind kind) {
            return kind == of;
        }
    }

    /** A keyword that the search does not model, and leaves to the validator. Two are equal only if their subjects are. */
    record Opaque(String keyword, Object subject) implements ValueRule {}

    record Bound(BigDecimal limit, boolean lower, boolean exclusive) implements OnNumbers {
        boolean admits(BigDecimal number) {
            int side = number.compareTo(limit);
            return side == 0 ? !exclusive : (side > 0) == lower;
        }
    }

    record MultipleOf(BigDecimal step) implements OnNumbers {}

    record Matches(String pattern) implements OnStrings {}

    /** A format, which never fails. It only makes a witness look like real data. */
    record Format(String name) implements OnStrings {}

    record Required(Set<String> names) implements OnObjects {}

    record Names(SchemaNode schema) implements OnObjects {
        @Override
        public List<SchemaNode> children() {
            return List.of(schema);
        }
    }

    /** {@code properties}, {@code patternProperties} and {@code additionalProperties}. */
    record Members(Map<String, SchemaNode> named, Map<String, SchemaNode> patterned, SchemaNode others)
            implements OnObjects {
        @Override
        public List<SchemaNode> children() {
            return Stream.of(new TreeMap<>(named).values(), new TreeMap<>(patterned).values(), List.of(others))
                    .flatMap(Collection::stream)
                    .toList();
        }

        @Override
        public Object label() {
            return List.of(named.keySet(), patterned.keySet());
        }

        /** The schemas for the value of a property, given which patterns its name matches. */
        List<SchemaNode> applying(@Nullable String name, Predicate<String> matches) {
            List<SchemaNode> applying = new ArrayList<>(2);
            Optional.ofNullable(name).map(named::get).ifPresent(applying::add);
            patterned.forEach((pattern, schema) -> {
                if (matches.test(pattern)) {
                    applying.add(schema);
                }
            });
            return applying.isEmpty() ? List.of(others) : applying;
        }
    }

    record Items(List<SchemaNode> prefix, SchemaNode rest) implements OnArrays {
        @Override
        public List<SchemaNode> children() {
            return Stream.concat(prefix.stream(), Stream.of(rest)).toList();
        }

        SchemaNode at(long index) {
            return index < prefix.size() ? prefix.get((int) index) : rest;
        }
    }

    record Contains(SchemaNode schema, long min, long max) implements OnArrays {
        @Override
        public List<SchemaNode> children() {
            return List.of(schema);
        }

        @Override
        public Object label() {
            return List.of("contains", min, max);
        }
    }

    record Unique() implements OnArrays {}

    record AllOf(@Override List<SchemaNode> children) implements InPlace {}

    record AnyOf(@Override List<SchemaNode> children) implements InPlace {}

    record OneOf(@Override List<SchemaNode> children) implements InPlace {}

    record Not(SchemaNode schema) implements InPlace {
        @Override
        public List<SchemaNode> children() {
            return List.of(schema);
        }
    }

    /** {@code if}, and also each dependency of one property on another. */
    record Conditional(SchemaNode condition, SchemaNode then, SchemaNode otherwise) implements InPlace {
        @Override
        public List<SchemaNode> children() {
            return List.of(condition, then, otherwise);
        }
    }
}
