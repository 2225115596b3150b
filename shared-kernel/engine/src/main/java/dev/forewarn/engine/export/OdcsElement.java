package dev.forewarn.engine.export;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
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

    final Tree standard = new Tree();
    final Tree custom = new Tree();
    final Tree own = new Tree();
    private final Map<String, String> notes;

    OdcsElement(Map<String, String> notes) {
        this.notes = new TreeMap<>(notes);
    }

    /** Takes a note that has the shape which ODCS asks of it. */
    @Nullable
    Node take(String note, Predicate<Node> fits) {
        String json = notes.get(note);
        Node value = json == null ? null : Json.parse(json);
        if (value == null || !fits.test(value)) {
            return null;
        }
        notes.remove(note);
        return value;
    }

    /** Writes the named notes under their own names, where they fit. */
    void promote(String names, Predicate<Node> fits) {
        for (String name : names.split(" ")) {
            standard.always(name, take(name, fits));
        }
    }

    Tree finish() {
        Tree displaced = new Tree();
        notes.forEach((key, json) -> {
            boolean clashes =
                    RESERVED.matcher(key).matches() || standard.containsKey(key) || key.equals("customProperties");
            (clashes ? displaced : custom).always(key, Json.parse(json));
        });
        custom.with("forewarn", own.with("notes", displaced));
        List<Tree> properties = new ArrayList<>();
        custom.forEach((key, value) ->
                properties.add(new Tree().always("property", key).always("value", value)));
        return standard.with("customProperties", properties);
    }
}
