package dev.forewarn.engine.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Notes are what a file says beside its promises: tags, examples, links and keys that Forewarn does not know. They are
 * kept as canonical JSON by name, and a change to them is a patch.
 */
final class ContractNotes {

    private ContractNotes() {}

    static Map<String, String> copyOf(Map<String, String> notes) {
        return notes.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(notes));
    }
}
