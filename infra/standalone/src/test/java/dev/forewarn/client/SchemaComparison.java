package dev.forewarn.client;

import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.JsonNode;

/** Compares sample values of the client's types with the schemas of an OpenAPI document, and collects the differences. */
final class SchemaComparison {

    /** The types and formats that each scalar can be sent as, and read from. */
    private static final Map<Class<?>, Set<String>> FITTING = Map.of(
            String.class, Set.of("string"),
            Boolean.class, Set.of("boolean"),
            Integer.class, Set.of("integer int32"),
            Long.class, Set.of("integer int64", "integer int32"),
            BigDecimal.class, Set.of("number"),
            Instant.class, Set.of("string date-time"),
            LocalDate.class, Set.of("string date"),
            Duration.class, Set.of("string duration"));

    enum Direction {
        REQUEST,
        RESPONSE
    }

    final Set<String> differences = new TreeSet<>();
    final Set<Class<?>> comparedRecords = new HashSet<>();
    private final JsonNode document;

    SchemaComparison(JsonNode document) {
        this.document = document;
    }

    void compare(String where, Object value, JsonNode declared, Direction direction) {
        JsonNode schema = resolved(declared);
        if (schema.isMissingNode()) {
            differences.add(where + " is not in the document");
        } else if (value instanceof JsonNode || schema.isEmpty()) {
            return; // One side takes any JSON.
        } else if (value instanceof List<?> list) {
            compare(where + "[]", list.get(0), schema.path("items"), direction);
        } else if (value instanceof Map<?, ?> map) {
            compareProperties(where, map, schema, direction);
        } else if (value instanceof Record record) {
            compareRecord(where, record, schema, direction);
        } else if (value instanceof Enum<?> constant) {
            compareEnum(where, constant.getDeclaringClass(), schema, direction);
        } else if (!FITTING.getOrDefault(value.getClass(), Set.of()).contains(typeOf(schema))) {
            differences.add("%s is a %s, and the document says %s"
                    .formatted(where, value.getClass().getSimpleName(), typeOf(schema)));
        }
    }

    private void compareRecord(String where, Record record, JsonNode schema, Direction direction) {
        comparedRecords.add(record.getClass());
        Map<String, Object> values = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            ReflectionUtils.makeAccessible(component.getAccessor());
            Object value = ReflectionUtils.invokeMethod(component.getAccessor(), record);
            if (value != null) {
                values.put(component.getName(), value);
            }
            if (direction == Direction.RESPONSE
                    && allowsNull(schema.path("properties").path(component.getName()))
                    && !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                differences.add("%s.%s may be null, and is not @Nullable".formatted(where, component.getName()));
            }
        }
        compareProperties(where, values, schema, direction);
    }

    private void compareProperties(String where, Map<?, ?> values, JsonNode schema, Direction direction) {
        values.forEach((name, value) -> compare(
                where + "." + name,
                value,
                schema.has("properties")
                        ? schema.path("properties").path(name.toString())
                        : schema.path("additionalProperties"),
                direction));
        for (JsonNode required : schema.path("required")) {
            if (direction == Direction.REQUEST && !values.containsKey(required.asString())) {
                differences.add("%s.%s is required, and may not be sent".formatted(where, required.asString()));
            }
        }
    }

    /** The reader must know every constant that the writer may send. */
    private void compareEnum(String where, Class<?> type, JsonNode schema, Direction direction) {
        Set<String> client =
                Arrays.stream(type.getEnumConstants()).map(Object::toString).collect(Collectors.toSet());
        Set<String> server =
                schema.path("enum").valueStream().map(JsonNode::asString).collect(Collectors.toSet());
        if (server.isEmpty()
                || !(direction == Direction.REQUEST ? server.containsAll(client) : client.containsAll(server))) {
            differences.add("%s is one of %s, and the document says %s".formatted(where, client, server));
        }
    }

    private JsonNode resolved(JsonNode schema) {
        if (allowsNull(schema)) {
            return resolved(schema.at("/anyOf/0"));
        }
        return schema.has("$ref") ? document.at(schema.path("$ref").asString().substring(1)) : schema;
    }

    private static boolean allowsNull(JsonNode schema) {
        return schema.at("/anyOf/1/type").asString("").equals("null");
    }

    private static String typeOf(JsonNode schema) {
        String format = schema.path("format").asString("");
        return (schema.path("type").asString("") + " " + (format.equals("email") ? "" : format)).strip();
    }
}
