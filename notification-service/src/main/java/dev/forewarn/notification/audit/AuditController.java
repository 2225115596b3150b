package dev.forewarn.notification.audit;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.EventTypes;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/audit")
@Tag(name = "Audit")
class AuditController {
    private final AuditTrail trail;
    private final Decisions decisions;

    AuditController(AuditTrail trail, Decisions decisions) {
        this.trail = trail;
        this.decisions = decisions;
    }

    @GetMapping
    @Operation(summary = "List what happened in all three services, oldest first")
    Page<AuditEntry> listAudit(Caller caller, @ParameterObject AuditTrail.Query query, @ParameterObject Paging paging) {
        for (String type : requireNonNullElse(query.type(), List.<String>of())) {
            if (EventTypes.PUBLISHED.named(type).isEmpty()) {
                throw Refusal.invalid(
                        "unknown-type",
                        "There is no event type '%s'. The types are: %s."
                                .formatted(type, String.join(", ", EventTypes.PUBLISHED.names())));
            }
        }
        return trail.page(caller, query, paging);
    }

    @GetMapping("/contracts/{id}")
    @Operation(
            summary = "Show a contract as it stood at some time: its versions, consumers, open proposals and timelines")
    ContractThen getContractAsOf(
            Caller caller, @PathVariable ContractId id, @RequestParam(required = false) @Nullable Instant asOf) {
        caller.requireSight(id);
        List<Envelope> history = trail.of(id, asOf);
        Instant then = asOf == null ? decisions.now() : asOf;
        return Replay.of(id, then, history)
                .orElseThrow(() -> Refusal.of(
                        404,
                        "contract-not-found",
                        "There was no contract '%s' on %s.".formatted(id, Wording.of(then))));
    }
}
