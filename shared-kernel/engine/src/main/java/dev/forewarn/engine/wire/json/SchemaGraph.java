package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.SchemaText;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A JSON Schema document. */
public record SchemaGraph(JsonNode root) {

    public static SchemaGraph parse(String text, Map<String, String> references) {
        try {
            return new SchemaGraph(JsonMapper.shared().readTree(SchemaText.screened(text)));
        } catch (JacksonException e) {
            TokenStreamLocation at = Objects.requireNonNullElse(e.getLocation(), TokenStreamLocation.NA);
            throw new InvalidSchemaException(e.getOriginalMessage(), at.getLineNr(), at.getColumnNr());
        }
    }
}
