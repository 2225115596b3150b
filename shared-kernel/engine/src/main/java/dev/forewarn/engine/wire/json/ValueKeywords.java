package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.json.pattern.PatternCache;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the keywords that hold no schemas. */
final class ValueKeywords {
    /** Exact arithmetic on 1e999999999 would never end. */
    private static final int MAX_EXPONENT = 1_000;

    private final SchemaPosition place;
    private final List<ValueRule> rules = new ArrayList<>();

    private ValueKeywords(SchemaPosition place) {
        this.place = place;
    }

    static List<ValueRule> read(SchemaPosition place) {
        ValueKeywords keywords = new ValueKeywords(place);
        keywords.typeAndValues();
        keywords.numbers();
        keywords.size(JsonKind.STRING, "minLength", "maxLength");
        keywords.size(JsonKind.ARRAY, "minItems", "maxItems");
        keywords.size(JsonKind.OBJECT, "minProperties", "maxProperties");
        keywords.others();
        return keywords.rules;
    }

    private void typeAndValues() {
        if (place.has("type")) {
            JsonNode type = place.json().get("type");
            Set<JsonKind> kinds = EnumSet.noneOf(JsonKind.class);
            for (JsonNode name : type.isArray() ? type : List.of(type)) {
                Set<JsonKind> named = JsonKind.named(name.isString() ? name.stringValue() : "");
                expect(
                        !named.isEmpty(),
                        "type",
                        "string, number, integer, boolean, object, array or null, and not " + name);
                kinds.addAll(named);
            }
            rules.add(new ValueRule.Types(kinds));
        }
        if (place.has("enum")) {
            expect(place.json().get("enum").isArray(), "enum", "an array");
            values("enum", place.json().get("enum").valueStream());
        }
        if (place.has("const") && place.draft().since(JsonSchemaDraft.V6)) {
            values("const", Stream.of(place.json().get("const")));
        }
    }

    private void values(String keyword, Stream<JsonNode> values) {
        expect(
                hasSmallExponents(place.json().get(keyword)),
                keyword,
                "free of numbers with exponents beyond " + MAX_EXPONENT);
        rules.add(new ValueRule.Values(
                values.map(JsonText::canonical).collect(Collectors.toCollection(LinkedHashSet::new))));
    }

    private void numbers() {
        bound("minimum", "exclusiveMinimum", true);
        bound("maximum", "exclusiveMaximum", false);
        if (place.has("multipleOf")) {
            expect(number("multipleOf").signum() > 0, "multipleOf", "greater than 0");
            rules.add(new ValueRule.MultipleOf(number("multipleOf")));
        }
    }

    private void bound(String inclusive, String exclusive, boolean lower) {
        JsonNode flag = place.json().path(exclusive);
        if (place.draft() == JsonSchemaDraft.V4) {
            expect(flag.isMissingNode() || flag.isBoolean(), exclusive, "true or false in draft 4");
        } else if (place.has(exclusive)) {
            expect(!flag.isBoolean(), exclusive, "a number. For true or false, name draft 4 in $schema");
            rules.add(new ValueRule.Bound(number(exclusive), lower, true));
        }
        if (place.has(inclusive)) {
            rules.add(new ValueRule.Bound(number(inclusive), lower, flag.isBoolean() && flag.booleanValue()));
        }
    }

    private void size(JsonKind kind, String min, String max) {
        if (place.has(min) || place.has(max)) {
            rules.add(new ValueRule.Size(kind, count(place, min, 0), count(place, max, ValueRule.UNLIMITED)));
        }
    }

    private void others() {
        if (place.has("pattern")) {
            JsonNode pattern = place.json().get("pattern");
            expect(
                    pattern.isString() && PatternCache.isValid(pattern.stringValue()),
                    "pattern",
                    "a regular expression");
            rules.add(new ValueRule.Matches(pattern.stringValue()));
        }
        if (place.json().path("format").isString()) {
            rules.add(new ValueRule.Format(place.json().get("format").stringValue()));
        }
        if (place.has("uniqueItems")) {
            expect(place.json().get("uniqueItems").isBoolean(), "uniqueItems", "true or false");
            if (place.json().get("uniqueItems").booleanValue()) {
                rules.add(new ValueRule.Unique());
            }
        }
        if (place.has("required")) {
            rules.add(required(place.at("required"), "required"));
        }
    }

    static ValueRule required(SchemaPosition list, String keyword) {
        if (!list.json().isArray() || !list.json().valueStream().allMatch(JsonNode::isString)) {
            throw list.fault(keyword + " must be an array of property names.");
        }
        return new ValueRule.Required(list.json()
                .valueStream()
                .map(JsonNode::stringValue)
                .collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    /** Reads a count. One larger than any real document could reach is capped. */
    static long count(SchemaPosition place, String keyword, long otherwise) {
        if (!place.has(keyword)) {
            return otherwise;
        }
        ValueKeywords keywords = new ValueKeywords(place);
        BigDecimal count = keywords.number(keyword);
        keywords.expect(count.signum() >= 0 && count.scale() <= 0, keyword, "a whole number, 0 or more");
        return count.min(BigDecimal.valueOf(ValueRule.UNLIMITED / 2)).longValueExact();
    }

    private BigDecimal number(String keyword) {
        JsonNode number = place.json().get(keyword);
        expect(number.isNumber(), keyword, "a number");
        expect(hasSmallExponents(number), keyword, "a number with an exponent within " + MAX_EXPONENT);
        return number.decimalValue().stripTrailingZeros();
    }

    private static boolean hasSmallExponents(JsonNode value) {
        return value.isNumber()
                ? Math.abs((long) value.decimalValue().scale()) <= MAX_EXPONENT
                : value.valueStream().allMatch(ValueKeywords::hasSmallExponents);
    }

    private void expect(boolean condition, String keyword, String what) {
        if (!condition) {
            throw place.at(keyword).fault(keyword + " must be " + what + ".");
        }
    }
}
