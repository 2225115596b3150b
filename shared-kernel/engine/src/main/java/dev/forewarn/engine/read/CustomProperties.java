package dev.forewarn.engine.read;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.DocumentNode.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Reads ODCS's {@code customProperties}. Those that Forewarn understands become keys of their section, and the others
 * become notes. The property {@code forewarn} holds what an export could not express in ODCS, and its keys override.
 */
final class CustomProperties {

    private CustomProperties() {}

    /** Adds the understood properties to the section, and returns the notes. */
    static Map<String, String> fold(MappingReader section, Predicate<String> understood) {
        Map<String, String> notes = new HashMap<>();
        Map<String, List<String>> values = new HashMap<>();
        ReadingContext context = section.context();
        for (Entry entry : entries(section)) {
            if (entry.key().equals("forewarn")) {
                for (Entry own : DocumentNode.entriesOf(entry.value()).values()) {
                    if (own.key().equals("notes")) {
                        DocumentNode.entriesOf(own.value())
                                .forEach((key, note) -> notes.put(key, context.json(note.value())));
                    } else {
                        section.put(own);
                    }
                }
            } else if (!understood.test(entry.key()) || !section.addIfAbsent(entry)) {
                if (understood.test("noticePeriod")) {
                    TermKeys.warnIfMistyped(context, entry.place(), entry.key());
                }
                Map<String, String> note = new HashMap<>();
                NoteCollector.add(context, entry.key(), entry.value(), note);
                note.forEach((key, json) -> values.computeIfAbsent(
                                section.peek(key) == null ? key : "custom." + key, same -> new ArrayList<>())
                        .add(json));
            }
        }
        values.forEach((key, all) -> notes.put(key, all.size() == 1 ? all.get(0) : "[" + String.join(",", all) + "]"));
        return notes;
    }

    private static Collection<Entry> entries(MappingReader section) {
        DocumentNode node = section.node("customProperties");
        if (node instanceof DocumentNode.Mapping mapping && mapping.get("property") == null) {
            return mapping.entries().values();
        }
        List<Entry> entries = new ArrayList<>();
        for (DocumentNode item : DocumentNode.itemsOf(node)) {
            String key = item.text("property");
            DocumentNode value = item.get("value");
            if (key == null || value == null) {
                section.context()
                        .warn(item.place(), "a custom property needs 'property' and 'value'; this one is ignored");
            } else {
                entries.add(new Entry(item.place(), key, value));
            }
        }
        return entries;
    }
}
