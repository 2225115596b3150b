package dev.forewarn.engine.wire.json;

/** The versions of JSON Schema, oldest first. */
enum JsonSchemaDraft {
    V4,
    V6,
    V7,
    V2019,
    V2020;

    /** The draft that a {@code $schema} names. Snowplow's self-describing schemas are draft 4 under another name. */
    static JsonSchemaDraft named(String uri, JsonSchemaDraft otherwise) {
        if (uri.contains("draft-04") || uri.contains("com.snowplowanalytics.self-desc")) {
            return V4;
        }
        if (uri.contains("draft-06") || uri.contains("draft-07")) {
            return uri.contains("draft-06") ? V6 : V7;
        }
        if (uri.contains("2019-09") || uri.contains("2020-12")) {
            return uri.contains("2019-09") ? V2019 : V2020;
        }
        return otherwise;
    }

    boolean since(JsonSchemaDraft other) {
        return compareTo(other) >= 0;
    }

    String idKeyword() {
        return this == V4 ? "id" : "$id";
    }
}
