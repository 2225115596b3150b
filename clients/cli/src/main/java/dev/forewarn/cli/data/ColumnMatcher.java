package dev.forewarn.cli.data;

import dev.forewarn.cli.table.Cells;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the field that a column's name stands for: by its exact name, or else whatever its case and punctuation. */
final class ColumnMatcher {
    private final Map<String, Named> exact = new HashMap<>();
    private final Map<String, List<Named>> loose = new HashMap<>();

    /** @param names the field's path; a nested field has a column such as {@code address.city} */
    record Named(List<String> names, Field field) {}

    ColumnMatcher(Model model) {
        index(model.root(), List.of());
    }

    private void index(Field parent, List<String> above) {
        for (Field field : parent.hasMembers() ? parent.children() : List.<Field>of()) {
            Named named = new Named(
                    Stream.concat(above.stream(), Stream.of(field.name())).toList(), field);
            String prefix = above.stream().map(name -> name + ".").collect(Collectors.joining());
            exact.put(prefix + field.name(), named);
            Stream.of(field.name(), field.identity().physicalName())
                    .filter(Objects::nonNull)
                    .map(name -> Cells.key(prefix + name))
                    .distinct()
                    .forEach(key -> loose.computeIfAbsent(key, same -> new ArrayList<>())
                            .add(named));
            index(field, named.names());
        }
    }

    @Nullable
    Named find(String column) {
        List<Named> alike = loose.getOrDefault(Cells.key(column), List.of());
        return exact.getOrDefault(
                Cells.strip(column), alike.size() == 1 && !Cells.key(column).isEmpty() ? alike.get(0) : null);
    }

    long countIn(List<String> header) {
        return header.stream()
                .map(this::find)
                .filter(Objects::nonNull)
                .map(Named::names)
                .distinct()
                .count();
    }
}
