package dev.forewarn.registry.ccompat;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.registry.subject.Fault;
import dev.forewarn.registry.subject.Inquiries;
import dev.forewarn.registry.subject.SchemaRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class CompatibilityRoutes implements Route.Group {
    private final Inquiries inquiries;

    CompatibilityRoutes(Inquiries inquiries) {
        this.inquiries = inquiries;
    }

    private record Compatibility(
            @JsonProperty("is_compatible") boolean compatible,
            @Nullable List<String> messages) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.of("POST /compatibility/subjects/{subject}/versions", call -> check(call, null)),
                Route.of(
                        "POST /compatibility/subjects/{subject}/versions/{version}",
                        call -> check(call, call.version())));
    }

    private Answer check(Call call, @Nullable Integer version) {
        boolean verbose = call.flag("verbose");
        List<String> objections;
        try {
            objections = inquiries.objections(
                    call.caller(), call.subject(), call.body(SchemaRequest.class), call.flag("normalize"), version);
        } catch (Refusal refusal) {
            if (!verbose || !refusal.code().equals(Fault.BAD_SCHEMA.code())) {
                throw refusal;
            }
            objections = List.of(refusal.detail());
        }
        return Answer.of(new Compatibility(objections.isEmpty(), verbose ? objections : null));
    }
}
