package dev.forewarn.simulation.world;

import dev.forewarn.events.EventJson;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a request came to.
 *
 * @param code {@code ok}, a refusal's code, or {@code unknown} where a fault hid the outcome
 * @param body the answer, or a refusal's facts
 */
public record ApiReply(String code, @Nullable Object body) {
    static final ApiReply UNKNOWN = new ApiReply("unknown", null);

    static ApiReply ok(@Nullable Object body) {
        return new ApiReply("ok", body);
    }

    public boolean ok() {
        return code.equals("ok");
    }

    /** Whether it surely had no effect. */
    public boolean refused() {
        return !ok() && !equals(UNKNOWN);
    }

    public JsonNode json() {
        return EventJson.MAPPER.valueToTree(body);
    }
}
