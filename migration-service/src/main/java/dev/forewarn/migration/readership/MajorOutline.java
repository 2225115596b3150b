package dev.forewarn.migration.readership;

import dev.forewarn.events.Terms;
import dev.forewarn.events.Wording;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.model.FieldPath;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What this service needs to know of a major's newest version.
 *
 * @param modelsByLocation which models each location serves, where there are several
 * @param fields the full paths of all fields
 * @param physicalNames the path of each field that its table names otherwise, by that name's path
 */
public record MajorOutline(
        String version,
        Terms terms,
        List<String> locations,
        Map<String, List<String>> modelsByLocation,
        List<String> fields,
        Map<String, String> physicalNames,
        @Nullable Instant proposedSunset) {

    /** The full path of the one field that a name means. */
    public String fieldNamed(String name, MajorOrField major) {
        List<String> exact = matching(
                path -> path.toString().equals(name) || path.withoutModel().equals(name));
        List<String> meant = exact.isEmpty()
                ? matching(path -> path.toString().equalsIgnoreCase(name)
                        || path.withoutModel().equalsIgnoreCase(name))
                : exact;
        if (meant.size() != 1) {
            throw Refusal.invalid(
                    "unknown-field",
                    meant.isEmpty()
                            ? "%s has no field '%s'. It has %s.".formatted(major, name, Wording.list(fields))
                            : "'%s' could be %s. Give the full path.".formatted(name, Wording.list(meant)));
        }
        return meant.get(0);
    }

    private List<String> matching(Predicate<FieldPath> test) {
        return fields.stream()
                .filter(field -> test.test(FieldPath.parse(field)))
                .toList();
    }
}
