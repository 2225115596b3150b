package dev.forewarn.engine.wire.avro;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The way from a record's root to one of its values.
 *
 * @param index the writer's field or union branch; unused for an array or map
 * @param field the field's name in the reader's schema, if this step enters a field
 * @param label how the step is written in a field path
 */
record Route(@Nullable Route parent, int index, @Nullable String field, String label) {
    static final Route ROOT = new Route(null, 0, null, "");

    Route field(int position, String name) {
        return new Route(this, position, name, "." + name);
    }

    Route branch(int position) {
        return new Route(this, position, null, "");
    }

    Route element() {
        return new Route(this, 0, null, "[]");
    }

    List<Route> steps() {
        List<Route> steps = new ArrayList<>();
        for (Route step = this; step.parent != null; step = step.parent) {
            steps.add(step);
        }
        Collections.reverse(steps);
        return steps;
    }

    /** A sentence about the value here. */
    String says(String problem) {
        String path =
                steps().stream().map(Route::label).collect(Collectors.joining()).replaceFirst("^\\.", "");
        return (path.isEmpty() ? "At the top level, " : "At " + path + ", ") + problem + ".";
    }
}
