package dev.forewarn.notification.incident;

import dev.forewarn.events.id.IncidentId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/incidents")
@Tag(name = "Health")
record IncidentController(Incidents incidents, IncidentList list) {

    @GetMapping
    @Operation(summary = "List incidents, the latest first")
    Page<IncidentResponse> listIncidents(
            Caller caller, @ParameterObject IncidentList.Query query, @ParameterObject Paging paging) {
        return list.page(caller, query, paging);
    }

    @GetMapping("/{id}")
    @Operation(summary = "Show an incident")
    IncidentResponse getIncident(Caller caller, @PathVariable IncidentId id) {
        return incidents
                .find(id)
                .filter(incident -> caller.sees(incident.contract()))
                .orElseThrow(() -> Refusal.notFound("incident", id));
    }
}
