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
record AvroPath(
        @Nullable AvroPath parent, int index, @Nullable String field, String label) {
    static final AvroPath ROOT = new AvroPath(null, 0, null, "");

    AvroPath field(int position, String name) {
        return new AvroPath(this, position, name, "." + name);
    }

    AvroPath branch(int position) {
        return new AvroPath(this, position, null, "");
    }

    AvroPath element() {
        return new AvroPath(this, 0, null, "[]");
    }

    List<AvroPath> steps() {
        List<AvroPath> steps = new ArrayList<>();
        for (AvroPath step = this; step.parent != null; step = step.parent) {
            steps.add(step);
        }
        Collections.reverse(steps);
        return steps;
    }

    /** Returns a sentence that states the problem at this path. */
    String describe(String problem) {
        String path = steps().stream()
                .map(AvroPath::label)
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
        return (path.isEmpty() ? "At the top level, " : "At " + path + ", ") + problem + ".";
    }
}
