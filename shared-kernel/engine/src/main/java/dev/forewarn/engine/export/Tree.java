package dev.forewarn.engine.export;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Numbers;
import dev.forewarn.engine.model.Kind;
import dev.forewarn.engine.model.Meaning;
import dev.forewarn.engine.model.Range;
import java.math.BigDecimal;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A mapping under construction. It keeps its order, and leaves out what is null, false or empty. */
final class Tree extends AbstractMap<String, Object> {
    private final Map<String, Object> entries = new LinkedHashMap<>();

    Tree with(String key, @Nullable Object value) {
        boolean idle = value == null
                || value.equals(false)
                || (value instanceof Collection<?> items && items.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
        return idle ? this : always(key, value);
    }

    /** Adds a value even if it is false or empty. */
    Tree always(String key, @Nullable Object value) {
        if (value != null) {
            entries.put(key, value);
        }
        return this;
    }

    Tree withAll(Tree other) {
        entries.putAll(other.entries);
        return this;
    }

    /** Adds a range's ends under the four keywords of JSON Schema. */
    Tree withBounds(Range range) {
        if (range.lower() != null) {
            with(
                    range.lower().exclusive() ? "exclusiveMinimum" : "minimum",
                    scalar(range.lower().value()));
        }
        if (range.upper() != null) {
            with(
                    range.upper().exclusive() ? "exclusiveMaximum" : "maximum",
                    scalar(range.upper().value()));
        }
        return this;
    }

    /** Adds a length's ends as {@code minLength}, {@code maxItems} and so on, by what is counted. */
    Tree withLength(Range length, Kind kind) {
        String counted =
                kind == Kind.ARRAY ? "Items" : kind == Kind.OBJECT || kind == Kind.MAP ? "Properties" : "Length";
        return with(
                        "min" + counted,
                        length.lower() == null ? null : scalar(length.lower().value()))
                .with(
                        "max" + counted,
                        length.upper() == null ? null : scalar(length.upper().value()));
    }

    /** What a field means, but for its description, under the keys that Forewarn reads. */
    static Tree ofMeaning(Meaning meaning) {
        return new Tree()
                .with("unit", meaning.unit())
                .with("timeZone", meaning.timeZone())
                .with("grain", meaning.grain())
                .with("classification", meaning.classification())
                .with("pii", meaning.personal())
                .with("deprecated", meaning.deprecated());
    }

    /** A number where the text is one. */
    static Object scalar(String text) {
        BigDecimal number = Numbers.parse(text);
        return number == null ? text : number;
    }

    /** Values that the model keeps as JSON, as trees again. */
    static Tree ofJson(Map<String, String> values) {
        Tree tree = new Tree();
        values.forEach((key, json) -> tree.always(key, Json.parse(json)));
        return tree;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return entries.entrySet();
    }
}
