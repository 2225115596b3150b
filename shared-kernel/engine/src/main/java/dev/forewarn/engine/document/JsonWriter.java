package dev.forewarn.engine.document;

import dev.forewarn.engine.document.DocumentNode.Entry;
import dev.forewarn.engine.document.DocumentNode.Mapping;
import dev.forewarn.engine.document.DocumentNode.Scalar;
import dev.forewarn.engine.document.DocumentNode.Sequence;
import dev.forewarn.model.Decimals;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes JSON from a {@link DocumentNode}, or from maps, collections, text, numbers and booleans, which may hold nodes. The
 * contract model keeps free-form values as canonical JSON, so that equal values have equal text.
 */
public final class JsonWriter {
    private final StringBuilder out = new StringBuilder();
    private final boolean sorted;
    private final boolean indented;

    private JsonWriter(boolean sorted, boolean indented) {
        this.sorted = sorted;
        this.indented = indented;
    }

    /** One line, with sorted keys and one spelling for each number. */
    public static String canonical(Object value) {
        return new JsonWriter(true, false).write(value, 0).out.toString();
    }

    /** One line, with keys in their own order. */
    public static String compact(Object value) {
        return new JsonWriter(false, false).write(value, 0).out.toString();
    }

    public static String pretty(Object value) {
        return new JsonWriter(false, true).write(value, 0).out.append('\n').toString();
    }

    /** Reads back what this class wrote. */
    public static DocumentNode parse(String json) {
        return JsonEvents.read("", "[" + json + "]", new TreeBuilder(Integer.MAX_VALUE, Integer.MAX_VALUE))
                                        .roots()
                                        .get(0)
                                instanceof Sequence list
                        && list.items().size() == 1
                ? list.items().get(0)
                : new Scalar(SourcePosition.startOf(""), json, DocumentNode.Type.TEXT);
    }

    /** A collection node as a plain map or list of its children; any other value as it is. */
    static Object unwrap(Object value) {
        if (value instanceof Mapping mapping) {
            Map<String, DocumentNode> map = new LinkedHashMap<>();
            for (Entry entry : mapping.entries().values()) {
                map.put(entry.key(), entry.value());
            }
            return map;
        }
        return value instanceof Sequence sequence ? sequence.items() : value;
    }

    private JsonWriter write(Object wrapped, int depth) {
        Object value = unwrap(wrapped);
        if (value instanceof Map<?, ?> map) {
            out.append('{');
            int written = 0;
            for (Map.Entry<?, ?> entry : (sorted ? new TreeMap<Object, Object>(map) : map).entrySet()) {
                separate(written++ > 0, depth + 1);
                quote(entry.getKey().toString());
                out.append(indented ? ": " : ":");
                write(entry.getValue(), depth + 1);
            }
            close(written, depth, '}');
        } else if (value instanceof Collection<?> items) {
            out.append('[');
            int written = 0;
            for (Object item : items) {
                separate(written++ > 0, depth + 1);
                write(item, depth + 1);
            }
            close(written, depth, ']');
        } else {
            scalar(value);
        }
        return this;
    }

    private void scalar(Object value) {
        if (value instanceof Scalar scalar) {
            switch (scalar.type()) {
                case TEXT -> quote(scalar.text());
                case NUMBER -> out.append(Decimals.canonical(scalar.text()));
                case BOOLEAN -> out.append(Boolean.parseBoolean(scalar.text()));
                case NULL -> out.append("null");
            }
        } else if (value instanceof Number || value instanceof Boolean) {
            out.append(Decimals.canonical(value.toString()));
        } else {
            quote(value.toString());
        }
    }

    private void close(int written, int depth, char bracket) {
        if (written > 0) {
            separate(false, depth);
        }
        out.append(bracket);
    }

    private void separate(boolean comma, int depth) {
        if (comma) {
            out.append(',');
        }
        if (indented) {
            out.append('\n').append("  ".repeat(depth));
        }
    }

    /** What YAML refuses or takes for a line end, which covers what JSON does. */
    private static boolean isUnprintable(int c) {
        return Character.isISOControl(c)
                || Character.getType(c) == Character.SURROGATE
                || c == 0x2028
                || c == 0x2029
                || c == 0xFEFF
                || c == 0xFFFE
                || c == 0xFFFF;
    }

    private void quote(String text) {
        out.append('"');
        for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
            c = text.codePointAt(i);
            if (c == '"' || c == '\\') {
                out.append('\\').appendCodePoint(c);
            } else if (c == '\n') {
                out.append("\\n");
            } else if (isUnprintable(c)) {
                out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                out.appendCodePoint(c);
            }
        }
        out.append('"');
    }
}
