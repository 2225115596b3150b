package dev.forewarn.engine.quality;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/** Decodes JSON into {@link RuleValues}, straight from the parser's tokens. */
final class JsonValues {
    private static final JsonFactory STREAMS = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .build();

    private JsonValues() {}

    static @Nullable Object read(byte[] json, int offset, int length, CompiledField compiled) {
        try (JsonParser parser = STREAMS.createParser(ObjectReadContext.empty(), json, offset, length)) {
            return whole(parser, compiled);
        } catch (JacksonException | NumberFormatException e) {
            throw unreadable(e);
        }
    }

    private static UnreadableException unreadable(RuntimeException cause) {
        String why = cause instanceof JacksonException e ? e.getOriginalMessage() : cause.getMessage();
        return new UnreadableException(
                "not JSON: " + String.valueOf(why).replaceFirst("(?s) \\((start marker|for |from ).*", ""));
    }

    private static @Nullable Object whole(JsonParser parser, CompiledField compiled) {
        JsonToken first = parser.nextToken();
        if (first == null) {
            throw new UnreadableException("it is empty");
        }
        Object value = value(parser, first, compiled);
        if (parser.nextToken() != null) {
            throw new UnreadableException("not JSON: more text follows the record");
        }
        return value;
    }

    private static @Nullable Object value(JsonParser parser, JsonToken token, @Nullable CompiledField compiled) {
        return switch (token) {
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? RuleValues.number(parser.getDecimalValue())
                        : Long.valueOf(parser.getLongValue());
            case VALUE_NUMBER_FLOAT -> RuleValues.number(parser.getDecimalValue());
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            case START_OBJECT ->
                compiled != null && compiled.body().memberCount() > 0
                        ? struct(parser, compiled.body())
                        : map(parser, compiled);
            case START_ARRAY -> list(parser, compiled);
            default -> null;
        };
    }

    private static OrderedObject struct(JsonParser parser, CompiledField compiled) {
        OrderedObject struct = new OrderedObject(compiled);
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            int slot = compiled.slotOf(name);
            if (slot >= 0) {
                struct.set(slot, value(parser, parser.nextToken(), compiled.member(slot)));
            } else {
                struct.setUndeclared(name, value(parser, parser.nextToken(), null));
            }
        }
        return struct;
    }

    private static Map<String, @Nullable Object> map(JsonParser parser, @Nullable CompiledField compiled) {
        CompiledField element = CompiledField.elementOf(compiled);
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            members.put(name, value(parser, parser.nextToken(), element));
        }
        return members;
    }

    private static List<@Nullable Object> list(JsonParser parser, @Nullable CompiledField compiled) {
        CompiledField element = CompiledField.elementOf(compiled);
        List<@Nullable Object> items = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(value(parser, token, element));
        }
        return items;
    }
}
