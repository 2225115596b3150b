package dev.forewarn.engine.export;

import dev.forewarn.engine.document.DocumentNode.Entry;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.model.FieldMeaning;
import dev.forewarn.engine.model.Range;
import dev.forewarn.engine.model.TypeKind;
import dev.forewarn.model.Decimals;
import java.math.BigDecimal;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A mapping under construction. It keeps its order, and leaves out what is null, false or empty. */
final class MappingBuilder extends AbstractMap<String, Object> {
    private final Map<String, Object> entries = new LinkedHashMap<>();

    MappingBuilder with(String key, @Nullable Object value) {
        boolean isEmpty = value == null
                || value.equals(false)
                || (value instanceof Collection<?> items && items.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
        return isEmpty ? this : always(key, value);
    }

    /** Adds a value even if it is false or empty. */
    MappingBuilder always(String key, @Nullable Object value) {
        if (value != null) {
            entries.put(key, value);
        }
        return this;
    }

    MappingBuilder withAll(MappingBuilder other) {
        entries.putAll(other.entries);
        return this;
    }

    /** Adds a range's ends under the four keywords of JSON Schema. */
    MappingBuilder withBounds(Range range) {
        Range.Bound lower = range.lower();
        Range.Bound upper = range.upper();
        return with(lower != null && lower.exclusive() ? "exclusiveMinimum" : "minimum", valueOf(lower))
                .with(upper != null && upper.exclusive() ? "exclusiveMaximum" : "maximum", valueOf(upper));
    }

    /** Adds a length's bounds as {@code minLength}, {@code maxItems} and so on, depending on the type. */
    MappingBuilder withLength(Range length, TypeKind kind) {
        String counted = kind == TypeKind.ARRAY
                ? "Items"
                : kind == TypeKind.OBJECT || kind == TypeKind.MAP ? "Properties" : "Length";
        return with("min" + counted, valueOf(length.lower())).with("max" + counted, valueOf(length.upper()));
    }

    static @Nullable Object valueOf(Range.@Nullable Bound bound) {
        return bound == null ? null : scalar(bound.value());
    }

    /** Returns a field's meaning, without its description, under the keys that Forewarn reads back. */
    static MappingBuilder ofMeaning(FieldMeaning meaning) {
        return new MappingBuilder()
                .with("unit", meaning.unit())
                .with("timeZone", meaning.timeZone())
                .with("grain", meaning.grain())
                .with("classification", meaning.classification())
                .with("pii", meaning.personal())
                .with("deprecated", meaning.deprecated());
    }

    /** Returns the text as a number if it is one. */
    static Object scalar(String text) {
        BigDecimal number = Decimals.parse(text);
        return number == null ? text : number;
    }

    /** Parses values that the contract model keeps as JSON text. */
    static MappingBuilder ofJson(Map<String, String> values) {
        MappingBuilder tree = new MappingBuilder();
        values.forEach((key, json) -> tree.always(key, JsonWriter.parse(json)));
        return tree;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return entries.entrySet();
    }
}
