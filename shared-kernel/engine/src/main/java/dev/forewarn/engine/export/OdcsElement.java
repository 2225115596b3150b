package dev.forewarn.engine.export;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One mapping of an ODCS file. A value goes under its ODCS key if it has one, and otherwise into a custom property. A
 * value that would fail the official ODCS schema goes under the custom property {@code forewarn}.
 */
final class OdcsElement {
    /** Custom properties that Forewarn interprets when reading, so a note must not be exported under these names. */
    private static final Pattern RESERVED =
            Pattern.compile("forewarn|enum|default|unit|timeZone|pii|deprecated|aliases|precision"
                    + "|scale|references|owner|contact|consumers|example|sampleValues|businessName|servers|consent|inPlace|compatibility"
                    + "|(?i:.*(notice|deprecation).*)");

    final MappingBuilder standard = new MappingBuilder();
    final MappingBuilder custom = new MappingBuilder();
    final MappingBuilder own = new MappingBuilder();
    private final Map<String, String> notes;

    OdcsElement(Map<String, String> notes) {
        this.notes = new TreeMap<>(notes);
    }

    /** Removes and returns a note, if it has the shape that ODCS requires. */
    @Nullable
    DocumentNode take(String note, Predicate<DocumentNode> fits) {
        String json = notes.get(note);
        DocumentNode value = json == null ? null : JsonWriter.parse(json);
        if (value == null || !fits.test(value)) {
            return null;
        }
        notes.remove(note);
        return value;
    }

    /** Moves the notes with these space-separated names to the ODCS keys of the same names, if their shape fits. */
    void promote(String names, Predicate<DocumentNode> fits) {
        for (String name : names.split(" ")) {
            standard.always(name, take(name, fits));
        }
    }

    MappingBuilder finish() {
        MappingBuilder displaced = new MappingBuilder();
        notes.forEach((key, json) -> {
            boolean clashes =
                    RESERVED.matcher(key).matches() || standard.containsKey(key) || key.equals("customProperties");
            (clashes ? displaced : custom).always(key, JsonWriter.parse(json));
        });
        custom.with("forewarn", own.with("notes", displaced));
        List<MappingBuilder> properties = new ArrayList<>();
        custom.forEach((key, value) ->
                properties.add(new MappingBuilder().always("property", key).always("value", value)));
        return standard.with("customProperties", properties);
    }
}
