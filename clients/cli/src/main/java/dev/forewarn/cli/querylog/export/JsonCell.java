package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.table.Cells;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Reads the JSON in which a warehouse itself lists what a query touched. */
final class JsonCell {

    private JsonCell() {}

    /** Returns a missing node if the cell holds no JSON. */
    static JsonNode parse(String cell) {
        try {
            return JsonMapper.shared().readTree(cell);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    /** Returns an empty string unless the field holds a string. */
    static String text(JsonNode object, String name) {
        JsonNode value = field(object, name);
        return value.isString() ? value.asString() : "";
    }

    /** Finds a field whatever its case and punctuation, as a column is found. */
    static JsonNode field(JsonNode object, String name) {
        return object.has(name)
                ? object.path(name)
                : object.propertyStream()
                        .filter(property -> Cells.key(property.getKey()).equals(Cells.key(name)))
                        .findFirst()
                        .map(Map.Entry::getValue)
                        .orElse(object.path(name));
    }
}
