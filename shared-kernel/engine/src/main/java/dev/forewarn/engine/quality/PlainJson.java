package dev.forewarn.engine.quality;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the JSON that programs mostly write, faster than a general parser: it expects an object's members in
 * the order of its shape, and compares their names as bytes. It gives up on all else, such as an escape, an exponent or
 * a fault, which {@link JsonValues} then reads or explains.
 */
final class PlainJson {
    private static final int DEEPEST = 64;
    private static final int MOST_DIGITS = 18;

    private final byte[] bytes;
    private final int end;
    private int at;
    private int depth;

    /** The text is not plain JSON, and may or may not be JSON. */
    static final class NotPlain extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NotPlain() {
            super(null, null, false, false);
        }
    }

    private PlainJson(byte[] bytes, int offset, int length) {
        this.bytes = bytes;
        this.at = offset;
        this.end = offset + length;
    }

    static @Nullable Object read(byte[] bytes, int offset, int length, CompiledField shape) {
        PlainJson json = new PlainJson(bytes, offset, length);
        Object value = json.value(shape);
        json.next();
        require(json.at == json.end);
        return value;
    }

    private @Nullable Object value(@Nullable CompiledField shape) {
        return switch (next()) {
            case '"' -> text();
            case '{' ->
                shape != null && shape.body().memberCount() > 0
                        ? struct(shape.body())
                        : map(CompiledField.elementOf(shape));
            case '[' -> list(CompiledField.elementOf(shape));
            case 't' -> word("true", true);
            case 'f' -> word("false", false);
            case 'n' -> word("null", null);
            default -> number();
        };
    }

    private OrderedObject struct(CompiledField shape) {
        OrderedObject struct = new OrderedObject(shape);
        int expected = 0;
        for (boolean more = opens('}'); more; more = continues('}')) {
            require(next() == '"');
            String name = expected < shape.memberCount()
                            && takes(shape.member(expected).nameInJson())
                    ? null
                    : text();
            int slot = name == null ? expected : shape.slotOf(name);
            colon();
            if (slot >= 0) {
                struct.set(slot, value(shape.member(slot)));
                expected = slot + 1;
            } else {
                struct.setUndeclared(requireNonNull(name), value(null));
            }
        }
        return struct;
    }

    private Map<String, @Nullable Object> map(@Nullable CompiledField element) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (boolean more = opens('}'); more; more = continues('}')) {
            require(next() == '"');
            String name = text();
            colon();
            members.put(name, value(element));
        }
        return members;
    }

    private List<@Nullable Object> list(@Nullable CompiledField element) {
        List<@Nullable Object> items = new ArrayList<>();
        for (boolean more = opens(']'); more; more = continues(']')) {
            items.add(value(element));
        }
        return items;
    }

    /** Passes an opening bracket, and tells whether anything is inside. */
    private boolean opens(char closing) {
        require(++depth <= DEEPEST);
        at++;
        return next() != closing || continues(closing);
    }

    private boolean continues(char closing) {
        byte sign = next();
        require(sign == ',' || sign == closing);
        at++;
        depth -= sign == closing ? 1 : 0;
        return sign == ',';
    }

    private void colon() {
        require(next() == ':');
        at++;
    }

    private String text() {
        int start = at + 1;
        int close = start;
        boolean ascii = true;
        for (; close < end && bytes[close] != '"'; close++) {
            if (bytes[close] < ' ' || bytes[close] == '\\') {
                require(bytes[close] < 0);
                ascii = false;
            }
        }
        require(close < end);
        at = close + 1;
        String text = new String(bytes, start, close - start, ascii ? ISO_8859_1 : UTF_8);
        require(ascii || text.indexOf('\ufffd') < 0);
        return text;
    }

    private Object number() {
        boolean negative = peek() == '-';
        at += negative ? 1 : 0;
        int start = at;
        long digits = digits(0);
        int whole = at - start;
        require(whole == 1 || bytes[start] != '0');
        int scale = 0;
        if (peek() == '.') {
            int point = ++at;
            digits = digits(digits);
            scale = at - point;
        }
        require(whole + scale <= MOST_DIGITS);
        for (; scale > 0 && digits % 10 == 0; scale--) {
            digits /= 10;
        }
        long signed = negative ? -digits : digits;
        return scale == 0 ? (Object) signed : BigDecimal.valueOf(signed, scale);
    }

    private long digits(long before) {
        int start = at;
        long number = before;
        for (byte digit = peek(); digit >= '0' && digit <= '9'; digit = peek()) {
            number = number * 10 + (digit - '0');
            at++;
        }
        require(at > start);
        return number;
    }

    private @Nullable Object word(String word, @Nullable Object value) {
        for (int i = 0; i < word.length(); i++, at++) {
            require(peek() == word.charAt(i));
        }
        return value;
    }

    private boolean takes(byte[] expected) {
        boolean there = expected.length <= end - at
                && Arrays.equals(bytes, at, at + expected.length, expected, 0, expected.length);
        at += there ? expected.length : 0;
        return there;
    }

    /** Moves to the next byte that is no white space, and gives it. */
    private byte next() {
        byte next = peek();
        while (next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t')) {
            at++;
            next = peek();
        }
        return next;
    }

    private byte peek() {
        return at < end ? bytes[at] : 0;
    }

    private static void require(boolean plain) {
        if (!plain) {
            throw new NotPlain();
        }
    }
}
