package dev.forewarn.engine.read;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Keeps what a file says beside its promises, under names that are the same in every format. */
final class Notes {

    private Notes() {}

    /** Adds a note, unless it says nothing. Tags are a set, and one example is a list of one. */
    static void add(Intake intake, String key, Node value, Map<String, String> notes) {
        intake.charge(value.place(), key.length());
        String json = intake.json(value);
        if (json.equals("null") || json.equals("[]") || json.equals("{}") || json.equals("\"\"")) {
            return;
        }
        switch (key) {
            case "tags" -> {
                Set<String> tags = new TreeSet<>();
                Node.itemsOf(value)
                        .forEach(tag ->
                                tags.add(tag instanceof Node.Scalar scalar ? scalar.text() : Json.canonical(tag)));
                notes.put(key, Json.canonical(tags));
            }
            case "example" -> notes.put("examples", "[" + json + "]");
            case "status" -> notes.put(key, Json.canonical(value instanceof Node.Scalar scalar ? scalar.text() : json));
            case "sampleValues" -> notes.put("examples", json);
            case "businessName" -> notes.put("title", json);
            default -> notes.put(key, json);
        }
    }
}
