package dev.forewarn.events.id;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** Names a notice. The id derives from the notice's cause, so a repeated message makes no second notice. */
public record NoticeId(@JsonValue String value) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public NoticeId {}

    public static NoticeId causedBy(Object... cause) {
        return new NoticeId("n-" + Identifiers.derived(16, cause));
    }

    @Override
    public String toString() {
        return value;
    }
}
