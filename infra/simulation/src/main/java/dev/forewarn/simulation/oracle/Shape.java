package dev.forewarn.simulation.oracle;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * A version of the contract. It is simple enough that what a change breaks is plain without the product's engine.
 *
 * @param topic numbers its location
 */
public record Shape(int major, int minor, int topic, Map<String, Column> fields, Terms terms) {
    /** What a weakened term breaks, and what every consumer uses. */
    static final String WHOLE = "the whole";

    public static final String MODEL = "rows";
    public static final Set<String> NAMES = new TreeSet<>(Set.of("a", "b", "c", "d", "e"));

    public record Column(boolean text, boolean deprecated) {
        public static final Column PLAIN = new Column(true, false);
    }

    public record Terms(int noticeDays, int deprecationDays, boolean consent) {
        private static final int EXTERNAL_DAYS = 30;

        Duration noticeFor(String consumer) {
            return Duration.ofDays(Consumers.external(consumer) ? EXTERNAL_DAYS : noticeDays);
        }

        /** What both promise. */
        Terms least(Terms other) {
            return new Terms(
                    Math.min(noticeDays, other.noticeDays),
                    Math.min(deprecationDays, other.deprecationDays),
                    consent && other.consent);
        }
    }

    public static Shape first(Terms terms) {
        return new Shape(1, 0, 1, Map.of(), terms)
                .changing(fields -> Set.of("a", "b", "c").forEach(name -> fields.put(name, Column.PLAIN)));
    }

    public Shape nextMinor() {
        return new Shape(major, minor + 1, topic, fields, terms);
    }

    public Shape asMajor(int number, boolean inPlace) {
        return new Shape(number, 0, inPlace ? topic : number, fields, terms);
    }

    public Shape under(Terms other) {
        return new Shape(major, minor, topic, fields, other);
    }

    public Shape changing(Consumer<Map<String, Column>> change) {
        Map<String, Column> changed = new TreeMap<>(fields);
        change.accept(changed);
        return new Shape(major, minor, topic, changed, terms);
    }

    public String version() {
        return major + "." + minor + ".0";
    }

    /** The fields of an earlier version that are gone or have another type, and the whole where a term is weaker. */
    Set<String> breaks(Shape earlier) {
        Set<String> broken = new TreeSet<>();
        earlier.fields.forEach((name, was) -> {
            Column is = fields.get(name);
            if (is == null || is.text() != was.text()) {
                broken.add(name);
            }
        });
        if (!terms.least(earlier.terms).equals(earlier.terms)) {
            broken.add(WHOLE);
        }
        return broken;
    }

    /** The name that a shape has for a path in an event. */
    static String fieldAt(String path) {
        return path.replace(MODEL + ".", "");
    }

    /** As an ODCS file. */
    public String file(String contract) {
        String columns = fields.entrySet().stream()
                .map(field -> "{\"name\": \"%s\", \"logicalType\": \"%s\", \"deprecated\": %s}"
                        .formatted(
                                field.getKey(),
                                field.getValue().text() ? "string" : "boolean",
                                field.getValue().deprecated()))
                .collect(Collectors.joining(", "));
        return """
                {"apiVersion": "v3.1.0", "kind": "DataContract", "id": "%s", "version": "%s", "status": "active",
                 "schema": [{"name": "%s", "physicalType": "topic", "physicalName": "t%d", "properties": [%s]}],
                 "customProperties": [{"property": "noticePeriod", "value": "P%dD"},
                   {"property": "deprecationPeriod", "value": "P%dD"}, {"property": "consent", "value": %s}]}
                """.formatted(
                contract, version(), MODEL, topic, columns, terms.noticeDays, terms.deprecationDays, terms.consent);
    }
}
