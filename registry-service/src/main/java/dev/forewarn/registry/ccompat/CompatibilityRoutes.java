package dev.forewarn.registry.ccompat;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.registry.subject.CompatibilityQueries;
import dev.forewarn.registry.subject.ConfluentError;
import dev.forewarn.registry.subject.SchemaRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class CompatibilityRoutes implements ConfluentRoute.Group {
    private final CompatibilityQueries inquiries;

    CompatibilityRoutes(CompatibilityQueries inquiries) {
        this.inquiries = inquiries;
    }

    private record Compatibility(
            @JsonProperty("is_compatible") boolean compatible,
            @Nullable List<String> messages) {}

    @Override
    public List<ConfluentRoute> routes() {
        return List.of(
                ConfluentRoute.of("POST /compatibility/subjects/{subject}/versions", call -> check(call, null)),
                ConfluentRoute.of(
                        "POST /compatibility/subjects/{subject}/versions/{version}",
                        call -> check(call, call.version())));
    }

    private ConfluentResponse check(ConfluentRequest call, @Nullable Integer version) {
        boolean verbose = call.flag("verbose");
        List<String> objections;
        try {
            objections = inquiries.objections(
                    call.caller(), call.subject(), call.body(SchemaRequest.class), call.flag("normalize"), version);
        } catch (Refusal refusal) {
            if (!verbose || !refusal.code().equals(ConfluentError.BAD_SCHEMA.code())) {
                throw refusal;
            }
            objections = List.of(refusal.detail());
        }
        return ConfluentResponse.of(new Compatibility(objections.isEmpty(), verbose ? objections : null));
    }
}
