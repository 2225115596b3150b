package dev.forewarn.engine.quality;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.document.SourcePosition;
import dev.forewarn.engine.wording.Excerpt;
import dev.forewarn.model.Decimals;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values that rules see, whatever the record's encoding: null, {@code String}, {@code Boolean}, {@code Instant},
 * {@code LocalDateTime}, {@code LocalDate}, {@code LocalTime}, {@code ByteBuffer}, lists, maps and numbers. A number is
 * a {@code Long} where it can be, a {@code Double} where it is not finite, and otherwise a {@code BigDecimal} without
 * trailing zeros, so that equal values are {@code equals}.
 */
final class RuleValues {
    private static final int DEEPEST = 500;
    private static final int LARGEST_SCALE = 2_000;
    private static final int LONGEST_BRIEF = 120;

    private RuleValues() {}

    static @Nullable Object of(@Nullable Object value) {
        return of(value, 0);
    }

    private static @Nullable Object of(@Nullable Object value, int depth) {
        if (value == null || value instanceof String || value instanceof Long || value instanceof Boolean) {
            return value;
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            map.forEach((name, member) -> members.put(String.valueOf(name), of(member, deeper(depth))));
            return members;
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(item -> of(item, deeper(depth))).toList();
        }
        if (value instanceof Object[] items) {
            return of(Arrays.asList(items), depth);
        }
        return value instanceof Number number ? number(number) : scalar(value);
    }

    private static Object scalar(Object value) {
        if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return Instant.from((Temporal) value);
        }
        if (value instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        return isTemporal(value) || value instanceof ByteBuffer ? value : value.toString();
    }

    static boolean isTemporal(Object value) {
        return value instanceof Instant
                || value instanceof LocalDate
                || value instanceof LocalDateTime
                || value instanceof LocalTime;
    }

    static int deeper(int depth) {
        if (depth >= DEEPEST) {
            throw new UnreadableException("it nests more than " + DEEPEST + " levels deep");
        }
        return depth + 1;
    }

    /** Converts a value that is written in the contract. */
    static @Nullable Object literal(DocumentNode node) {
        if (node instanceof DocumentNode.Scalar scalar) {
            return switch (scalar.type()) {
                case NULL -> null;
                case BOOLEAN -> Boolean.valueOf(scalar.text());
                case NUMBER -> requireNonNullElse(number(scalar.text()), scalar.text());
                case TEXT -> scalar.text();
            };
        }
        if (node instanceof DocumentNode.Sequence sequence) {
            return sequence.items().stream().map(RuleValues::literal).toList();
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        DocumentNode.entriesOf(node).forEach((name, entry) -> members.put(name, literal(entry.value())));
        return members;
    }

    static @Nullable Object number(String text) {
        BigDecimal number = Decimals.parse(text);
        return number == null || Math.abs(number.scale()) > LARGEST_SCALE ? null : number(number);
    }

    static Number number(Number number) {
        if (number instanceof Long || number instanceof Integer || number instanceof Short) {
            return number.longValue();
        }
        if ((number instanceof Double || number instanceof Float) && !Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        // Converting through text keeps the float 0.1 at exactly 0.1.
        BigDecimal exact = number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
        if (Math.abs((long) exact.scale()) > LARGEST_SCALE) {
            throw new UnreadableException("a number has an exponent beyond " + LARGEST_SCALE);
        }
        BigDecimal stripped = exact.stripTrailingZeros();
        boolean fits = stripped.scale() <= 0
                && stripped.precision() - stripped.scale() <= 19
                && stripped.toBigInteger().bitLength() < Long.SIZE;
        return fits ? (Number) stripped.longValue() : stripped;
    }

    /** The number must be finite. */
    static BigDecimal decimal(Object number) {
        return number instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) number;
    }

    /** Returns true if the two values can be ordered, which NaN cannot. */
    static boolean comparable(Object a, Object b) {
        if (a instanceof Number one && b instanceof Number other) {
            return !(one instanceof Double x && x.isNaN()) && !(other instanceof Double y && y.isNaN());
        }
        return a.getClass() == b.getClass() && a instanceof Comparable;
    }

    /** The two values must be {@linkplain #comparable comparable}. */
    @SuppressWarnings("unchecked")
    static int compare(Object a, Object b) {
        if (a instanceof Long one && b instanceof Long other) {
            return Long.compare(one, other);
        }
        if (a instanceof Number one && b instanceof Number other) {
            return a instanceof Double || b instanceof Double
                    ? Double.compare(one.doubleValue(), other.doubleValue())
                    : decimal(a).compareTo(decimal(b));
        }
        return ((Comparable<Object>) a).compareTo(b);
    }

    /** Counts characters, bytes, items or members. Returns -1 for a value that has no length. */
    static int length(Object value) {
        if (value instanceof String text) {
            return text.codePointCount(0, text.length());
        }
        if (value instanceof List<?> items) {
            return items.size();
        }
        if (value instanceof Map<?, ?> members) {
            return members.size();
        }
        return value instanceof ByteBuffer bytes ? bytes.remaining() : -1;
    }

    /** Returns a scalar without quotes, and a list or map as JSON with sorted keys. */
    static String text(Object value) {
        if (value instanceof BigDecimal number) {
            return Decimals.canonical(number);
        }
        if (value instanceof ByteBuffer bytes) {
            return ISO_8859_1
                    .decode(Base64.getEncoder().encode(bytes.duplicate()))
                    .toString();
        }
        return value instanceof List || value instanceof Map ? JsonWriter.canonical(writable(value)) : value.toString();
    }

    private static Object writable(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(RuleValues::writable).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> members = new HashMap<>();
            map.forEach((name, member) -> members.put(name, writable(member)));
            return members;
        }
        if (value == null) {
            return new DocumentNode.Scalar(SourcePosition.startOf(""), "null", DocumentNode.Type.NULL);
        }
        return value instanceof ByteBuffer ? text(value) : value;
    }

    static String brief(Object value) {
        return Excerpt.of(text(value), LONGEST_BRIEF);
    }
}
