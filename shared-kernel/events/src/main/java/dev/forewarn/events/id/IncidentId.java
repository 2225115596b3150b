package dev.forewarn.events.id;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** Names an incident. The id derives from its cause, so recording that again makes no second one. */
public record IncidentId(@JsonValue String value) {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public IncidentId {}

    public static IncidentId causedBy(Object... cause) {
        return new IncidentId("i-" + Identifiers.derived(12, cause));
    }

    @Override
    public String toString() {
        return value;
    }
}
