package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.Json;
import dev.forewarn.engine.document.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A list of values in a contract, read as the type of their field. */
final class Allowed {
    private static final int MOST_NAMED = 10;

    private final List<Node> listed;
    /** Where the contract gives no type, 1 and "1" are one value, as they are to a database. */
    private final boolean byText;

    private final Set<Object> values = new HashSet<>();

    Allowed(List<Node> listed, Typing typing) {
        this.listed = listed;
        this.byText = typing.isUndeclared();
        for (Node node : listed) {
            Object value = Values.literal(node);
            if (value != null) {
                values.add(byText ? Values.text(value) : requireNonNullElse(typing.literal(value), value));
            }
        }
    }

    boolean contains(Object value) {
        return values.contains(byText ? Values.text(value) : value);
    }

    String words() {
        String named = listed.stream().limit(MOST_NAMED).map(Json::canonical).collect(Collectors.joining(", "));
        String more = listed.size() > MOST_NAMED ? " and " + (listed.size() - MOST_NAMED) + " more" : "";
        return (listed.size() == 1 ? "" : "one of ") + (listed.isEmpty() ? "no values" : named) + more;
    }
}
