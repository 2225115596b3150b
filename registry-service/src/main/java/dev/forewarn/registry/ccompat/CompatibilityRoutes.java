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
record CompatibilityRoutes(CompatibilityQueries queries) implements ConfluentRoute.Group {

    private record Compatibility(
            @JsonProperty("is_compatible") boolean compatible,
            @Nullable List<String> messages) {}

    @Override
    public List<ConfluentRoute> routes() {
        return List.of(
                ConfluentRoute.of("POST /compatibility/subjects/{subject}/versions", request -> check(request, null)),
                ConfluentRoute.of(
                        "POST /compatibility/subjects/{subject}/versions/{version}",
                        request -> check(request, request.version())));
    }

    private ConfluentResponse check(ConfluentRequest request, @Nullable Integer version) {
        boolean verbose = request.flag("verbose");
        List<String> objections;
        try {
            objections = queries.objections(
                    request.caller(),
                    request.subject(),
                    request.body(SchemaRequest.class),
                    request.flag("normalize"),
                    version);
        } catch (Refusal refusal) {
            if (!verbose || !refusal.code().equals(ConfluentError.BAD_SCHEMA.code())) {
                throw refusal;
            }
            objections = List.of(refusal.detail());
        }
        return ConfluentResponse.of(new Compatibility(objections.isEmpty(), verbose ? objections : null));
    }
}
