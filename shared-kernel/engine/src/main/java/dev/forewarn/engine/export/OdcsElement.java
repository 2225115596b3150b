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
 * One mapping of an ODCS file. What ODCS has a key for is written under it; what Forewarn alone understands becomes a
 * custom property; and what would fail the official schema goes under the custom property {@code forewarn}.
 */
final class OdcsElement {
    /** Custom properties that mean something to the reader, so a mere note must not take their names. */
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

    /** Takes a note that has the shape which ODCS asks of it. */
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

    /** Writes the named notes under their own names, where they fit. */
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
