package dev.forewarn.engine.read;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Collects notes, such as tags and examples, under names that are the same in every format. */
final class NoteCollector {

    private NoteCollector() {}

    /** Adds a note unless it is empty. Tags are sorted, and a single example becomes a list. */
    static void add(ReadingContext context, String key, DocumentNode value, Map<String, String> notes) {
        context.charge(value.place(), key.length());
        String json = context.json(value);
        if (json.equals("null") || json.equals("[]") || json.equals("{}") || json.equals("\"\"")) {
            return;
        }
        switch (key) {
            case "tags" -> {
                Set<String> tags = new TreeSet<>();
                DocumentNode.itemsOf(value)
                        .forEach(tag -> tags.add(
                                tag instanceof DocumentNode.Scalar scalar ? scalar.text() : JsonWriter.canonical(tag)));
                notes.put(key, JsonWriter.canonical(tags));
            }
            case "example" -> notes.put("examples", "[" + json + "]");
            case "status" ->
                notes.put(
                        key, JsonWriter.canonical(value instanceof DocumentNode.Scalar scalar ? scalar.text() : json));
            case "sampleValues" -> notes.put("examples", json);
            case "businessName" -> notes.put("title", json);
            default -> notes.put(key, json);
        }
    }
}
