package dev.forewarn.cli.querylog.export;

import dev.forewarn.cli.querylog.sql.TableName;
import dev.forewarn.cli.querylog.sql.Usage;
import dev.forewarn.cli.table.BadRowException;
import dev.forewarn.cli.table.Cells;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the JSON in which a warehouse itself lists what a query touched. */
final class ListedObjects {

    private static final Set<String> NOT_TABLES = Set.of("function", "procedure", "stage");

    private ListedObjects() {}

    /** Adds the objects and columns of a list in Snowflake's {@code ACCESS_HISTORY}. */
    static void addAccessed(String json, Usage usage) {
        for (JsonNode object : array(json, "the list of accessed objects is not a JSON array")) {
            String name = text(object, "objectName");
            if (!name.isEmpty()
                    && !NOT_TABLES.contains(text(object, "objectDomain").toLowerCase(Locale.ROOT))) {
                Set<String> columns = new HashSet<>();
                field(object, "columns").forEach(column -> columns.add(TableName.plain(text(column, "columnName"))));
                columns.remove("");
                usage.add(TableName.of(name), columns);
            }
        }
    }

    /** BigQuery's {@code referenced_tables} names no columns, so every one counts. */
    static Usage referenced(String json) {
        Usage usage = new Usage();
        if (json.startsWith("[")) {
            for (JsonNode table : array(json, "referenced_tables is not a JSON array")) {
                if (!text(table, "table_id").isEmpty()) {
                    usage.add(
                            TableName.of(text(table, "table_id"))
                                    .within(text(table, "project_id"), text(table, "dataset_id")),
                            Set.of(Usage.EVERY_COLUMN));
                }
            }
        }
        return usage;
    }

    private static JsonNode array(String json, String otherwise) {
        try {
            JsonNode array = JsonMapper.shared().readTree(json);
            if (array.isArray()) {
                return array;
            }
        } catch (JacksonException e) {
            throw new BadRowException(otherwise);
        }
        throw new BadRowException(otherwise);
    }

    private static String text(JsonNode object, String name) {
        JsonNode value = field(object, name);
        return value.isString() ? value.asString() : "";
    }

    /** By the same loose spelling as a column's name. */
    private static JsonNode field(JsonNode object, String name) {
        return object.has(name)
                ? object.path(name)
                : object.propertyStream()
                        .filter(property -> Cells.key(property.getKey()).equals(Cells.key(name)))
                        .findFirst()
                        .map(Map.Entry::getValue)
                        .orElse(object.path(name));
    }
}
