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
sealed interface Rule {
    long UNLIMITED = Long.MAX_VALUE;

    /** The schemas within this rule. */
    default List<Node> children() {
        return List.of();
    }

    /** All but the children: two rules with equal labels and equivalent children are equivalent. */
    default Object label() {
        return this;
    }

    default boolean concerns(Kind kind) {
        return true;
    }

    /** A rule whose children apply to the value itself, and not to its parts. */
    sealed interface InPlace extends Rule {}

    sealed interface OnObjects extends Rule {
        @Override
        default boolean concerns(Kind kind) {
            return kind == Kind.OBJECT;
        }
    }

    sealed interface OnArrays extends Rule {
        @Override
        default boolean concerns(Kind kind) {
            return kind == Kind.ARRAY;
        }
    }

    sealed interface OnStrings extends Rule {
        @Override
        default boolean concerns(Kind kind) {
            return kind == Kind.STRING;
        }
    }

    sealed interface OnNumbers extends Rule {
        @Override
        default boolean concerns(Kind kind) {
            return kind.isNumber();
        }
    }

    record Types(Set<Kind> kinds) implements Rule {}

    /** {@code enum} and {@code const}, with {@linkplain JsonText#canonical canonical} values. */
    record Values(Set<JsonNode> values) implements Rule {}

    /** The length of a string or array, or the number of an object's properties. */
    record Size(Kind of, long min, long max) implements Rule {
        @Override
        public boolean concerns(Kind kind) {
            return kind == of;
        }
    }

    /** What only the validator can judge. Two are equal only if their subjects are. */
    record Opaque(String keyword, Object subject) implements Rule {}

    record Bound(BigDecimal limit, boolean lower, boolean exclusive) implements OnNumbers {
        boolean admits(BigDecimal number) {
            int side = number.compareTo(limit);
            return side == 0 ? !exclusive : (side > 0) == lower;
        }
    }

    record MultipleOf(BigDecimal step) implements OnNumbers {}

    record Matches(String pattern) implements OnStrings {}

    /** Never fails. It only makes a witness look like real data. */
    record Format(String name) implements OnStrings {}

    record Required(Set<String> names) implements OnObjects {}

    record Names(Node schema) implements OnObjects {
        @Override
        public List<Node> children() {
            return List.of(schema);
        }

        @Override
        public Object label() {
            return "propertyNames";
        }
    }

    /** {@code properties}, {@code patternProperties} and {@code additionalProperties}. */
    record Members(Map<String, Node> named, Map<String, Node> patterned, Node others) implements OnObjects {
        @Override
        public List<Node> children() {
            return Stream.of(new TreeMap<>(named).values(), new TreeMap<>(patterned).values(), List.of(others))
                    .flatMap(Collection::stream)
                    .toList();
        }

        @Override
        public Object label() {
            return List.of(named.keySet(), patterned.keySet());
        }

        /** The schemas for the value of a property, given which patterns its name matches. */
        List<Node> applying(@Nullable String name, Predicate<String> matches) {
            List<Node> applying = new ArrayList<>(2);
            Optional.ofNullable(name).map(named::get).ifPresent(applying::add);
            patterned.forEach((pattern, schema) -> {
                if (matches.test(pattern)) {
                    applying.add(schema);
                }
            });
            return applying.isEmpty() ? List.of(others) : applying;
        }
    }

    record Items(List<Node> prefix, Node rest) implements OnArrays {
        @Override
        public List<Node> children() {
            return Stream.concat(prefix.stream(), Stream.of(rest)).toList();
        }

        @Override
        public Object label() {
            return "items";
        }

        Node at(long index) {
            return index < prefix.size() ? prefix.get((int) index) : rest;
        }
    }

    record Contains(Node schema, long min, long max) implements OnArrays {
        @Override
        public List<Node> children() {
            return List.of(schema);
        }

        @Override
        public Object label() {
            return List.of("contains", min, max);
        }
    }

    record Unique() implements OnArrays {}

    record AllOf(@Override List<Node> children) implements InPlace {
        @Override
        public Object label() {
            return "allOf";
        }
    }

    record AnyOf(@Override List<Node> children) implements InPlace {
        @Override
        public Object label() {
            return "anyOf";
        }
    }

    record OneOf(@Override List<Node> children) implements InPlace {
        @Override
        public Object label() {
            return "oneOf";
        }
    }

    record Not(Node schema) implements InPlace {
        @Override
        public List<Node> children() {
            return List.of(schema);
        }

        @Override
        public Object label() {
            return "not";
        }
    }

    /** {@code if}, and also each dependency of one property on another. */
    record Conditional(Node condition, Node then, Node otherwise) implements InPlace {
        @Override
        public List<Node> children() {
            return List.of(condition, then, otherwise);
        }

        @Override
        public Object label() {
            return "if";
        }
    }
}
