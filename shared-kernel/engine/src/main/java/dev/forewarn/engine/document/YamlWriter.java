package dev.forewarn.engine.document;

import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes block-style YAML from what {@link JsonWriter} takes. Text is quoted unless YAML 1.1 and 1.2 both read it as text. */
public final class YamlWriter {
    private static final int LONGEST_SIMPLE_KEY = 900;
    private static final Pattern PLAIN =
            Pattern.compile("[A-Za-z_$][\\w ./(),;'$-]*(?<! )|\\d{1,3}\\.\\d{1,9}\\.\\d{1,9}");
    private static final Pattern RESERVED = Pattern.compile("(?i)y|n|yes|no|on|off|true|false|null");

    private final StringBuilder out = new StringBuilder();

    private YamlWriter() {}

    public static String write(Map<String, ?> document) {
        YamlWriter yaml = new YamlWriter();
        yaml.block(document, "", "");
        return yaml.out.toString();
    }

    /** Writes a collection that is not empty. Its first line starts with {@code lead}, and the others with {@code indent}. */
    private void block(Object collection, String lead, String indent) {
        String start = lead;
        if (collection instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                String key = scalar(entry.getKey());
                Object value = JsonWriter.unwrap(entry.getValue());
                out.append(start)
                        .append(key.length() > LONGEST_SIMPLE_KEY ? "? " + key + "\n" + indent : key)
                        .append(':');
                out.append(isBlock(value) ? "\n" : " " + scalar(value) + "\n");
                if (isBlock(value)) {
                    block(value, indent + "  ", indent + "  ");
                }
                start = indent;
            }
            return;
        }
        for (Object wrapped : (Collection<?>) collection) {
            Object item = JsonWriter.unwrap(wrapped);
            if (isBlock(item)) {
                block(item, start + "- ", indent + "  ");
            } else {
                out.append(start).append("- ").append(scalar(item)).append('\n');
            }
            start = indent;
        }
    }

    private static boolean isBlock(Object value) {
        return value instanceof Map<?, ?> map
                ? !map.isEmpty()
                : value instanceof Collection<?> items && !items.isEmpty();
    }

    private static String scalar(Object value) {
        String json = JsonWriter.compact(value);
        String text = json.startsWith("\"") ? json.substring(1, json.length() - 1) : "";
        return PLAIN.matcher(text).matches() && !RESERVED.matcher(text).matches() ? text : json;
    }
}
