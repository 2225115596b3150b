package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A list of values in a contract, read as the type of their field. */
final class AllowedValues {
    private static final int MOST_NAMED = 10;

    private final List<DocumentNode> listed;
    /** If the field has no type, values are compared as text, so that 1 equals "1" as in a database. */
    private final boolean byText;

    private final Set<Object> values = new HashSet<>();

    AllowedValues(List<DocumentNode> listed, ValueConverter converter) {
        this.listed = listed;
        this.byText = converter.isUndeclared();
        for (DocumentNode node : listed) {
            Object value = RuleValues.literal(node);
            if (value != null) {
                values.add(byText ? RuleValues.text(value) : requireNonNullElse(converter.literal(value), value));
            }
        }
    }

    boolean contains(Object value) {
        return values.contains(byText ? RuleValues.text(value) : value);
    }

    String words() {
        String named =
                listed.stream().limit(MOST_NAMED).map(JsonWriter::canonical).collect(Collectors.joining(", "));
        String more = listed.size() > MOST_NAMED ? " and " + (listed.size() - MOST_NAMED) + " more" : "";
        return (listed.size() == 1 ? "" : "one of ") + (listed.isEmpty() ? "no values" : named) + more;
    }
}
