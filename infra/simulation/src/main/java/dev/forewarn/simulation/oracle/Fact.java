package dev.forewarn.simulation.oracle;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A stored event. Its parts are named by JSON pointers, and one that is not optional must be there. */
public record Fact(String service, String type, Instant at, String actor, JsonNode data) {

    public static List<Fact> inCommit(String service, String json) {
        return JsonMapper.shared()
                .readTree(json)
                .required("events")
                .valueStream()
                .map(event -> new Fact(
                        service,
                        event.required("type").asString(),
                        Instant.parse(event.required("at").asString()),
                        event.required("actor").asString(),
                        event.required("data")))
                .toList();
    }

    String text(String pointer) {
        return data.requiredAt(pointer).asString();
    }

    @Nullable
    String optional(String pointer) {
        return data.at(pointer).isMissingNode() ? null : text(pointer);
    }

    int number(String pointer) {
        return data.requiredAt(pointer).asInt();
    }

    Instant time(String pointer) {
        return Instant.parse(text(pointer));
    }

    List<JsonNode> list(String pointer) {
        return data.at(pointer).valueStream().toList();
    }

    /** Only an admin can override, and only with a reason. */
    boolean overrides() {
        return data.required("override").asBoolean() && actor.equals("admin") && givesReason();
    }

    /** What happens by itself has none. */
    boolean givesReason() {
        return optional("/reason") != null && !actor.equals("forewarn");
    }

    @Override
    public String toString() {
        return "%s %s %s %s".formatted(at, service, type, data);
    }
}
