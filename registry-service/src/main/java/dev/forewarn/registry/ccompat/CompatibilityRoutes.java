package dev.forewarn.registry.ccompat;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.registry.subject.Fault;
import dev.forewarn.registry.subject.Inquiries;
import dev.forewarn.registry.subject.SchemaRequest;
import dev.forewarn.registry.subject.SubjectName;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping(ConfluentConfiguration.ROOT + "/compatibility/subjects/{subject}")
class CompatibilityRoutes {
    private final Inquiries inquiries;

    CompatibilityRoutes(Inquiries inquiries) {
        this.inquiries = inquiries;
    }

    private record Compatibility(
            @JsonProperty("is_compatible") boolean compatible,
            @Nullable List<String> messages) {}

    @PostMapping({"/versions", "/versions/", "/versions/{version}"})
    Answer check(
            Caller caller,
            @PathVariable String subject,
            @PathVariable @Nullable String version,
            @Body SchemaRequest request,
            @RequestParam(defaultValue = "false") boolean verbose,
            @RequestParam(defaultValue = "false") boolean normalize) {
        List<String> objections;
        try {
            objections = inquiries.objections(
                    caller,
                    SubjectName.parse(subject),
                    request,
                    normalize,
                    version == null ? null : SubjectRoutes.number(version));
        } catch (Refusal refusal) {
            if (!verbose || !refusal.code().equals(Fault.BAD_SCHEMA.code())) {
                throw refusal;
            }
            objections = List.of(refusal.detail());
        }
        return Answer.of(new Compatibility(objections.isEmpty(), verbose ? objections : null));
    }
}
