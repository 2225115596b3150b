package dev.forewarn.engine.wire.json;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The sorts of JSON value, in the order in which a search tries them. 1.0 is an integer. */
enum JsonKind {
    STRING,
    INTEGER,
    FRACTION,
    BOOLEAN,
    OBJECT,
    ARRAY,
    NULL;

    static JsonKind of(JsonNode value) {
        return switch (value.getNodeType()) {
            case STRING -> STRING;
            case NUMBER -> value.decimalValue().stripTrailingZeros().scale() <= 0 ? INTEGER : FRACTION;
            case BOOLEAN -> BOOLEAN;
            case OBJECT -> OBJECT;
            case ARRAY -> ARRAY;
            default -> NULL;
        };
    }

    /** The kinds that a name in {@code type} stands for: none if it is no such name. */
    static Set<JsonKind> named(String type) {
        return switch (type) {
            case "number" -> EnumSet.of(INTEGER, FRACTION);
            case "string", "integer", "boolean", "object", "array", "null" ->
                EnumSet.of(valueOf(type.toUpperCase(Locale.ROOT)));
            default -> Set.of();
        };
    }

    boolean isNumber() {
        return this == INTEGER || this == FRACTION;
    }
}
