package dev.forewarn.engine.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Seeded schemas and documents over a vocabulary small enough that they often meet. */
final class RandomJson {
    private static final List<String> NAMES = List.of("a", "b", "ab", "c");
    private static final List<String> TEXTS = List.of("", "a", "b", "ab", "ba", "abc", "aa", "1", "a1", "😀", "c");
    private static final List<String> NUMBERS = List.of("-1", "0", "1", "2", "3", "4", "6", "0.5", "1.5", "-0.25");
    private static final List<String> PATTERNS = List.of(
            "^a", "b$", "^[ab]+$", "a|^1", "^.$", "\\d", "^(?!ab)", "^(a|ab)?$", "^a{1,2}b?$", "(.)\\1", "\\ba", "");
    private static final List<String> TYPES =
            List.of("string", "integer", "number", "boolean", "null", "object", "array");

    private final Random random;
    private final boolean modern;
    private final int theme;

    RandomJson(long seed) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.modern = random.nextBoolean();
        this.theme = random.nextInt(4);
    }

    ObjectNode root() {
        ObjectNode root = schema(3);
        root.putObject("definitions").set("shared", schema(2));
        return root.put(
                "$schema",
                modern ? "https://json-schema.org/draft/2020-12/schema" : "http://json-schema.org/draft-07/schema#");
    }

    /** A copy with a keyword or two added, replaced or dropped, anywhere in it. */
    ObjectNode edited(ObjectNode root) {
        ObjectNode copy = root.deepCopy();
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            List<ObjectNode> schemas = new ArrayList<>();
            gather(copy, schemas);
            ObjectNode target = pick(schemas);
            List<String> keywords = target.propertyNames().stream()
                    .filter(name -> !Set.of("$schema", "definitions", "title").contains(name))
                    .toList();
            if (random.nextBoolean() && !keywords.isEmpty()) {
                target.remove(pick(keywords));
            } else {
                keyword(target, 1);
            }
        }
        return copy;
    }

    JsonNode document(int depth) {
        int sort = depth == 3 && theme < 2 && random.nextInt(5) > 0 ? 5 + theme : random.nextInt(depth == 0 ? 5 : 7);
        if (sort == 5) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            IntStream.range(0, random.nextInt(4))
                    .forEach(i -> object.set(pick(random.nextInt(4) > 0 ? NAMES : TEXTS), document(depth - 1)));
            return object;
        }
        if (sort == 6) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            IntStream.range(0, random.nextInt(5))
                    .forEach(i -> array.add(
                            i > 0 && random.nextInt(4) == 0 ? array.get(random.nextInt(i)) : document(depth - 1)));
            return array;
        }
        return Libraries.JSON.readTree(
                sort < 2 ? '"' + pick(TEXTS) + '"' : pick(sort < 4 ? NUMBERS : List.of("null", "true", "false")));
    }

    private static void gather(JsonNode json, List<ObjectNode> schemas) {
        if (json.has("title")) {
            schemas.add((ObjectNode) json);
        }
        json.forEach(child -> gather(child, schemas));
    }

    private ObjectNode schema(int depth) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("title", "schema");
        IntStream.rangeClosed(0, random.nextInt(depth + 1)).forEach(i -> keyword(schema, depth));
        return schema;
    }

    private JsonNode child(int depth) {
        return switch (random.nextInt(12)) {
            case 0 -> JsonNodeFactory.instance.booleanNode(false);
            case 1 -> JsonNodeFactory.instance.objectNode().put("$ref", pick(List.of("#", "#/definitions/shared")));
            default -> schema(depth - 1);
        };
    }

    private void keyword(ObjectNode schema, int depth) {
        switch (depth == 0 ? 2 : pick(List.of(theme, theme, 3, random.nextInt(4)))) {
            case 0 -> objectKeyword(schema, depth);
            case 1 -> arrayKeyword(schema, depth);
            case 2 -> scalarKeyword(schema);
            default -> logicKeyword(schema, depth);
        }
    }

    private void scalarKeyword(ObjectNode schema) {
        switch (random.nextInt(9)) {
            case 0, 1 -> schema.put("type", pick(TYPES));
            case 2 -> schema.putArray("type").add(pick(TYPES.subList(0, 3))).add(pick(TYPES.subList(3, 7)));
            case 3 -> schema.putArray("enum").add(document(1)).add(document(0)).add(document(0));
            case 4 -> schema.set("const", document(1));
            case 5 ->
                schema.set(
                        pick(List.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")),
                        Libraries.JSON.readTree(pick(NUMBERS)));
            case 6 -> schema.set("multipleOf", Libraries.JSON.readTree(pick(List.of("1", "2", "3", "0.5", "1.5"))));
            case 7 -> schema.put(pick(List.of("minLength", "maxLength")), random.nextInt(4));
            default -> schema.put("pattern", pick(PATTERNS));
        }
    }

    private void objectKeyword(ObjectNode schema, int depth) {
        switch (random.nextInt(11)) {
            case 0, 1, 2 -> schema.withObjectProperty("properties").set(pick(NAMES), child(depth));
            case 3 -> schema.putArray("required").add(pick(NAMES.subList(0, 2))).add(pick(NAMES));
            case 4 ->
                schema.set("additionalProperties", random.nextBoolean() ? child(depth) : schema.booleanNode(false));
            case 5 -> schema.withObjectProperty("patternProperties").set(pick(PATTERNS), child(depth));
            case 6 -> schema.put(pick(List.of("minProperties", "maxProperties")), random.nextInt(4));
            case 7 -> schema.set("propertyNames", schema(0));
            case 8 ->
                schema.putObject(modern ? "dependentRequired" : "dependencies")
                        .putArray(pick(NAMES))
                        .add(pick(NAMES));
            case 9 ->
                schema.putObject(modern ? "dependentSchemas" : "dependencies").set(pick(NAMES), child(depth));
            default ->
                schema.set("unevaluatedProperties", random.nextBoolean() ? child(depth) : schema.booleanNode(false));
        }
    }

    private void arrayKeyword(ObjectNode schema, int depth) {
        switch (random.nextInt(9)) {
            case 0, 1 -> schema.set("items", child(depth));
            case 2 ->
                schema.putArray(modern ? "prefixItems" : "items")
                        .add(child(depth))
                        .add(child(depth));
            case 3 -> schema.set(modern ? "unevaluatedItems" : "additionalItems", child(depth));
            case 4, 5 -> schema.put(pick(List.of("minItems", "maxItems")), random.nextInt(4));
            case 6 -> schema.put("uniqueItems", true);
            case 7 -> schema.set("contains", child(depth));
            default ->
                schema.put(pick(List.of("minContains", "maxContains")), 1 + random.nextInt(2))
                        .set("contains", child(depth));
        }
    }

    private void logicKeyword(ObjectNode schema, int depth) {
        switch (random.nextInt(6)) {
            case 0 -> schema.set("not", child(depth));
            case 1 -> schema.set("if", child(depth)).set(pick(List.of("then", "else")), child(depth));
            case 2 -> schema.put("type", pick(theme < 2 ? TYPES.subList(5 + theme, 6 + theme) : TYPES));
            default ->
                schema.putArray(pick(List.of("allOf", "anyOf", "oneOf")))
                        .add(child(depth))
                        .add(child(depth));
        }
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
