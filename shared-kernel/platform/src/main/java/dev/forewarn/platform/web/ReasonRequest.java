package dev.forewarn.platform.web;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.forewarn.lifecycle.gate.GateRequest;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

/** The body of a request that gives only a reason. Such a request passes no gate, so {@code override} is ignored. */
@JsonIgnoreProperties("override")
public record ReasonRequest(
        @Size(max = GateRequest.MOST_TEXT) @Nullable String reason) {

    public static @Nullable String reasonIn(@Nullable ReasonRequest body) {
        return body == null ? null : GateRequest.written(body.reason);
    }
}
