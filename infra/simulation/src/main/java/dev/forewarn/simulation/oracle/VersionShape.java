package dev.forewarn.simulation.oracle;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * A simulated version of a contract. It is so simple that what a change breaks is plain without the real engine. Its
 * columns and location hold what is true of the data, which the file may leave out.
 */
public record VersionShape(
        String contract, int major, int minor, OracleLocation location, Map<String, Column> fields, Terms terms) {
    /** Stands for the contract as a whole, which every consumer uses, and which a weakened term breaks. */
    static final String WHOLE = "the whole";

    public static final String MODEL = "rows";
    public static final Set<String> NAMES = new TreeSet<>(Set.of("a", "b", "c", "d", "e"));

    public record Column(boolean text, boolean typeSaid, boolean deprecated) {
        public static final Column PLAIN = new Column(true, true, false);

        public Column retyped() {
            return new Column(!text, true, false);
        }

        public Column withTypeSaid(boolean said) {
            return new Column(text, said, deprecated);
        }

        public Column withFlagTurned() {
            return new Column(text, typeSaid, !deprecated);
        }

        private String json(String name) {
            String type = typeSaid ? ", \"logicalType\": \"%s\"".formatted(text ? "string" : "boolean") : "";
            return "{\"name\": \"%s\"%s, \"deprecated\": %s}".formatted(name, type, deprecated);
        }
    }

    public record Terms(int noticeDays, int deprecationDays, boolean consent) {
        private static final int EXTERNAL_DAYS = 30;

        Duration noticeFor(String consumer) {
            return Duration.ofDays(ConsumerNames.external(consumer) ? EXTERNAL_DAYS : noticeDays);
        }

        /** Returns the terms that both promise, which is the weaker of each. */
        Terms least(Terms other) {
            return new Terms(
                    Math.min(noticeDays, other.noticeDays),
                    Math.min(deprecationDays, other.deprecationDays),
                    consent && other.consent);
        }
    }

    public static VersionShape first(String contract, Terms terms) {
        return new VersionShape(contract, 1, 0, OracleLocation.of(contract + "_1"), Map.of(), terms)
                .changing(fields -> Set.of("a", "b", "c").forEach(name -> fields.put(name, Column.PLAIN)));
    }

    public VersionShape nextMinor() {
        return new VersionShape(contract, major, minor + 1, location, fields, terms);
    }

    /** Returns a new major. Its file leaves out no type or table, as it may be compared with any other major. */
    public VersionShape asMajor(int number, boolean inPlace) {
        OracleLocation next =
                inPlace ? location.spelled(OracleLocation.Spelling.SHORT) : OracleLocation.of(contract + "_" + number);
        return new VersionShape(contract, number, 0, next, fields, terms)
                .changing(all -> all.replaceAll((name, column) -> column.withTypeSaid(true)));
    }

    public VersionShape at(OracleLocation other) {
        return new VersionShape(contract, major, minor, other, fields, terms);
    }

    public VersionShape under(Terms other) {
        return new VersionShape(contract, major, minor, location, fields, other);
    }

    public VersionShape changing(Consumer<Map<String, Column>> change) {
        Map<String, Column> changed = new TreeMap<>(fields);
        change.accept(changed);
        return new VersionShape(contract, major, minor, location, changed, terms);
    }

    public String version() {
        return major + "." + minor + ".0";
    }

    /** Returns the earlier version's fields that are gone or retyped, and {@link #WHOLE} if a term is weaker. */
    Set<String> breaks(VersionShape earlier) {
        Set<String> broken = new TreeSet<>();
        earlier.fields.keySet().stream()
                .filter(name -> !sameColumn(name, earlier))
                .forEach(broken::add);
        if (!terms.least(earlier.terms).equals(earlier.terms)) {
            broken.add(WHOLE);
        }
        return broken;
    }

    public boolean sameColumn(String name, VersionShape other) {
        Column ours = fields.get(name);
        Column theirs = other.fields.get(name);
        return ours != null && theirs != null && ours.text() == theirs.text();
    }

    /** Returns the field's name for a path in an event. */
    public static String fieldAt(String path) {
        return path.replace(MODEL + ".", "");
    }

    /** Renders the version as an ODCS file. */
    public String file() {
        String columns = fields.entrySet().stream()
                .map(field -> field.getValue().json(field.getKey()))
                .collect(Collectors.joining(", "));
        String physicalName = location.name().isEmpty() ? "" : "\"physicalName\": \"%s\", ".formatted(location.name());
        return """
                {"apiVersion": "v3.1.0", "kind": "DataContract", "id": "%s", "version": "%s", "status": "active",
                 "servers": [{"server": "main", "type": "%s"}],
                 "schema": [{"name": "%s", %s"properties": [%s]}],
                 "customProperties": [{"property": "noticePeriod", "value": "P%dD"},
                   {"property": "deprecationPeriod", "value": "P%dD"}, {"property": "consent", "value": %s}]}
                """.formatted(
                        contract,
                        version(),
                        location.server(),
                        MODEL,
                        physicalName,
                        columns,
                        terms.noticeDays,
                        terms.deprecationDays,
                        terms.consent);
    }
}
