package dev.forewarn.engine.document;

import com.google.common.collect.Maps;
import dev.forewarn.engine.document.DocumentNode.Entry;
import dev.forewarn.engine.document.DocumentNode.Mapping;
import dev.forewarn.engine.document.DocumentNode.Scalar;
import dev.forewarn.engine.document.DocumentNode.Sequence;
import dev.forewarn.model.Decimals;
import java.io.StringWriter;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * Feeds Jackson's generator a {@link DocumentNode}, or maps, collections, text, numbers and booleans, which may hold
 * nodes. The output must not change by a character, because a stored schema is identified by the hash of this text.
 */
public final class JsonWriter {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .characterEscapes(new HexEscapes())
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Characters that JSON allows as they are, but YAML does not. {@link YamlWriter} quotes its text with this class. */
    private static final Pattern UNSAFE_IN_YAML =
            Pattern.compile("[\\x7f-\\x9f\\p{Cs}\\u2028\\u2029\\ufeff\\ufffe\\uffff]");

    private JsonWriter() {}

    /** Writes one line with sorted keys, so that equal values have equal text. */
    public static String canonical(Object value) {
        return write(value, true, ObjectWriteContext.empty());
    }

    /** Writes one line, with the keys in their own order. */
    public static String compact(Object value) {
        return write(value, false, ObjectWriteContext.empty());
    }

    public static String pretty(Object value) {
        return write(value, false, new Indented()) + "\n";
    }

    /** Reads back what this class wrote. */
    public static DocumentNode parse(String json) {
        TreeBuilder tree = new TreeBuilder(Integer.MAX_VALUE, Integer.MAX_VALUE);
        List<DocumentNode> values = DocumentNode.itemsOf(
                JsonEvents.read("", "[" + json + "]", tree).roots().get(0));
        return values.size() == 1
                ? values.get(0)
                : new Scalar(SourcePosition.startOf(""), json, DocumentNode.Type.TEXT);
    }

    /** Returns a mapping or sequence node as a plain map or list, and any other value as it is. */
    static Object unwrap(Object value) {
        if (value instanceof Mapping mapping) {
            return Maps.transformValues(mapping.entries(), Entry::value);
        }
        return value instanceof Sequence sequence ? sequence.items() : value;
    }

    private static String write(Object value, boolean sorted, ObjectWriteContext layout) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(layout, text)) {
            write(unwrap(value), sorted, generator);
        }
        return UNSAFE_IN_YAML
                .matcher(text.toString())
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    }

    private static void write(Object value, boolean sorted, JsonGenerator generator) {
        if (value instanceof Map<?, ?> map) {
            generator.writeStartObject();
            (sorted ? new TreeMap<Object, Object>(map) : map)
                    .forEach((key, member) -> write(unwrap(member), sorted, generator.writeName(key.toString())));
            generator.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            generator.writeStartArray();
            items.forEach(item -> write(unwrap(item), sorted, generator));
            generator.writeEndArray();
        } else if (value instanceof Scalar scalar) {
            switch (scalar.type()) {
                case TEXT -> generator.writeString(scalar.text());
                case NUMBER -> generator.writeNumber(Decimals.canonical(scalar.text()));
                case BOOLEAN -> generator.writeBoolean(Boolean.parseBoolean(scalar.text()));
                case NULL -> generator.writeNull();
            }
        } else if (value instanceof Number || value instanceof Boolean) {
            generator.writeRawValue(Decimals.canonical(value.toString()));
        } else {
            generator.writeString(value.toString());
        }
    }

    /** Stored text has every control character but the line feed in hex, where Jackson would write {@code \t} or {@code \r}. */
    private static final class HexEscapes extends CharacterEscapes {
        private final int[] codes = standardAsciiEscapesForJSON();

        HexEscapes() {
            "\b\t\f\r".chars().forEach(control -> codes[control] = ESCAPE_STANDARD);
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }

    private static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            DefaultIndenter lines = new DefaultIndenter("  ", "\n");
            return new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator("")
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(lines)
                    .withArrayIndenter(lines);
        }
    }
}
