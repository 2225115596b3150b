package dev.forewarn.cli.querylog.export;

import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The rows of JSON Lines, or of one JSON array. A nested value stays JSON text, as it is in a CSV cell. */
final class JsonRows {

    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final int MOST_KEYS = 10_000;

    private JsonRows() {}

    /** Objects leave out what is null, so whether a column is missing shows only at the end. */
    static void read(Reader text, Columns columns, Consumer<Row> rows, ExportListener listener) {
        Set<String> keys = new HashSet<>();
        long line = 1;
        try (JsonParser parser = JSON.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                line = parser.currentTokenLocation().getLineNr();
                if (token == JsonToken.START_OBJECT) {
                    Row row = row(line, JSON.readTree(parser));
                    if (keys.size() < MOST_KEYS) {
                        keys.addAll(row.cells().keySet());
                    }
                    rows.accept(row);
                } else if (token.isScalarValue()) {
                    listener.skipped(line, "not a JSON object");
                }
            }
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        } catch (JacksonException e) {
            throw new ExportException(
                    e.getLocation() == null ? line : e.getLocation().getLineNr(),
                    "this is not valid JSON. Is the file cut short?");
        }
        if (!keys.isEmpty() && !columns.hasQueries(keys)) {
            throw new ExportException(columns.whatIsMissing(keys));
        }
        // A column for errors is absent when nothing failed.
        Map<Role, String> expected = new HashMap<>(columns.mapping());
        expected.remove(Role.ERROR);
        new Columns(expected).unmapped(keys).filter(mistake -> !keys.isEmpty()).ifPresent(mistake -> {
            throw new ExportException(mistake);
        });
    }

    private static Row row(long line, JsonNode object) {
        Map<String, String> cells = new HashMap<>();
        object.forEachEntry((name, value) -> cells.putIfAbsent(
                Row.key(name), value.isNull() ? "" : value.isValueNode() ? value.asString() : value.toString()));
        return new Row(line, cells);
    }
}
