package dev.forewarn.engine.wire.json;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A JSON Schema in two forms: as nodes for the search, and as it was written for the validator. */
public final class SchemaGraph {
    private final SchemaNode root;
    private final JsonNode document;
    private final JsonSchemaDraft draft;
    private final Map<String, JsonNode> referenced;

    private SchemaGraph(SchemaDocuments documents) {
        this.root = new GraphBuilder(documents).build();
        this.document = documents.main().json();
        this.draft = documents.main().draft();
        this.referenced = documents.used();
    }

    public static SchemaGraph parse(String text, Map<String, String> references) {
        return new SchemaGraph(new SchemaDocuments(text, references));
    }

    SchemaNode root() {
        return root;
    }

    JsonNode document() {
        return document;
    }

    JsonSchemaDraft draft() {
        return draft;
    }

    Map<String, JsonNode> referenced() {
        return referenced;
    }
}
