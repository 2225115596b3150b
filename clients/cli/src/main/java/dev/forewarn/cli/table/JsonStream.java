package dev.forewarn.cli.table;

import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Streams the values of a JSON array, or of JSON documents that follow each other, one at a time. */
public final class JsonStream {
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private JsonStream() {}

    /** Passes on each value with the line where it starts. */
    public static void read(Reader text, ObjLongConsumer<JsonNode> values) {
        read(text, true, values);
    }

    /** @param byItem false to give an array as one value */
    public static void read(Reader text, boolean byItem, ObjLongConsumer<JsonNode> values) {
        long line = 1;
        boolean inArray = false;
        try (JsonParser parser = JSON.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                line = parser.currentTokenLocation().getLineNr();
                if (byItem && token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
                    inArray = !inArray;
                } else {
                    values.accept(JSON.readTree(parser), line);
                }
            }
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        } catch (JacksonException | NumberFormatException e) {
            long at = e instanceof JacksonException json && json.getLocation() != null
                    ? json.getLocation().getLineNr()
                    : line;
            throw new TableException(at, "this is not valid JSON. Is the file cut short?");
        }
    }

    /** JSON in a cell as maps, lists and scalars, or null if it is no JSON. */
    public static @Nullable Object value(String cell) {
        try {
            return JSON.readerFor(Object.class)
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(cell);
        } catch (JacksonException | NumberFormatException e) {
            return null;
        }
    }

    /** An object's values by the keys of their names. A nested value stays JSON text, as it is in a CSV cell. */
    public static Map<String, String> cells(JsonNode object) {
        Map<String, String> cells = new HashMap<>();
        object.forEachEntry((name, value) -> cells.putIfAbsent(
                Cells.key(name), value.isNull() ? "" : value.isValueNode() ? value.asString() : value.toString()));
        return cells;
    }
}
