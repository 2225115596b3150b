package dev.forewarn.engine.export;

import dev.forewarn.model.FieldPath;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What an export could not express, grouped by kind so that a large contract gives a short list. */
final class Omissions {
    private static final int EXAMPLES = 3;

    private final Map<String, Set<String>> places = new TreeMap<>();

    void add(String what) {
        places.putIfAbsent(what, new LinkedHashSet<>());
    }

    void add(String what, FieldPath where) {
        places.computeIfAbsent(what, same -> new LinkedHashSet<>()).add(where.toString());
    }

    List<String> list() {
        List<String> lines = new ArrayList<>();
        places.forEach((what, where) -> {
            String some = where.stream().limit(EXAMPLES).collect(Collectors.joining(", "));
            String more = where.size() > EXAMPLES ? " and " + (where.size() - EXAMPLES) + " more" : "";
            lines.add(where.isEmpty() ? what : what + " (" + some + more + ")");
        });
        return lines;
    }
}
