package dev.forewarn.simulation.oracle;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A stored event. Its parts are named by JSON pointers, and one that is not optional must be there.
 *
 * @param contract null if it is about teams or claims
 */
public record StoredFact(
        String service, @Nullable String contract, String type, Instant at, String actor, JsonNode data) {

    /** @param contracts the contract of each aggregate seen so far; this method adds those that it finds */
    public static List<StoredFact> inCommit(String service, String json, Map<String, String> contracts) {
        return JsonMapper.shared()
                .readTree(json)
                .required("events")
                .valueStream()
                .map(event -> new StoredFact(
                        service,
                        contracts.computeIfAbsent(
                                service + event.required("stream").asString(),
                                stream -> Optional.ofNullable(
                                                event.required("data").findValue("contract"))
                                        .map(JsonNode::asString)
                                        .orElse(null)),
                        event.required("type").asString(),
                        Instant.parse(event.required("at").asString()),
                        event.required("actor").asString(),
                        event.required("data")))
                .toList();
    }

    public String text(String pointer) {
        return data.requiredAt(pointer).asString();
    }

    public @Nullable String optional(String pointer) {
        return data.at(pointer).isMissingNode() ? null : text(pointer);
    }

    public int number(String pointer) {
        return data.requiredAt(pointer).asInt();
    }

    public Instant time(String pointer) {
        return Instant.parse(text(pointer));
    }

    public List<JsonNode> list(String pointer) {
        return data.at(pointer).valueStream().toList();
    }

    /** Only an admin can override, and only with a reason. */
    boolean overrides() {
        return data.required("override").asBoolean() && actor.equals("admin") && givesReason();
    }

    /** Returns true if a person gave a reason. What Forewarn does by itself never counts as having one. */
    public boolean givesReason() {
        return optional("/reason") != null && !actor.equals("forewarn");
    }

    @Override
    public String toString() {
        return "%s %s %s %s".formatted(at, service, type, data);
    }
}
