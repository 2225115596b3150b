package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.InvalidSchemaException;
import java.math.BigDecimal;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.DecimalNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** JSON text with exact numbers, and the places of its values. */
final class JsonText {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private JsonText() {}

    static JsonMapper mapper() {
        return MAPPER;
    }

    static JsonNode read(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JacksonException e) {
            String message = String.valueOf(e.getOriginalMessage())
                    .replaceAll("(?s) \\((start marker|for \\w+ starting|bound as).*", "");
            throw fault(
                    "Not valid JSON: " + message, Objects.requireNonNullElse(e.getLocation(), TokenStreamLocation.NA));
        } catch (NumberFormatException e) {
            throw new InvalidSchemaException("Not valid JSON: " + e.getMessage(), 1, 1);
        }
    }

    static String write(JsonNode value) {
        return MAPPER.writeValueAsString(value);
    }

    static InvalidSchemaException faultAt(String text, String pointer, String message) {
        try (JsonParser parser = MAPPER.createParser(text)) {
            while (parser.nextToken() != null) {
                if (parser.streamReadContext().pathAsPointer().toString().equals(pointer)) {
                    return fault(message, parser.currentTokenLocation());
                }
            }
            return new InvalidSchemaException(message, 1, 1);
        }
    }

    /** The value with each number in one spelling, so that equal values are {@code equals}. */
    static JsonNode canonical(JsonNode value) {
        if (value.isObject()) {
            ObjectNode copy = JsonNodeFactory.instance.objectNode();
            value.properties().forEach(member -> copy.set(member.getKey(), canonical(member.getValue())));
            return copy;
        }
        if (value.isArray()) {
            ArrayNode copy = JsonNodeFactory.instance.arrayNode();
            value.forEach(item -> copy.add(canonical(item)));
            return copy;
        }
        return value.isNumber() ? number(value.decimalValue()) : value;
    }

    static JsonNode number(BigDecimal number) {
        return DecimalNode.valueOf(number.stripTrailingZeros());
    }

    static JsonNode string(String text) {
        return StringNode.valueOf(text);
    }

    private static InvalidSchemaException fault(String message, TokenStreamLocation at) {
        return new InvalidSchemaException(message, at.getLineNr(), at.getColumnNr());
    }
}
