package dev.forewarn.notification.health;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.notification.incident.Feed;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/observations")
@Tag(name = "Health")
record ObservationController(FeedMonitor monitor) {

    /**
     * @param counted false for a repeat, and for a key that is not for production
     * @param status null for a key that is not for production
     * @param incidents those that are open on its feed
     */
    record ObservationResponse(
            ContractId contract,
            int major,
            @Nullable String model,
            boolean counted,
            @Nullable HealthStatus status,
            List<IncidentId> incidents) {}

    @PostMapping
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Report counts of a contract's data, as its owner. The first report starts the monitoring.")
    ObservationResponse observe(Caller caller, @Valid @RequestBody Observation body) {
        FeedMonitor.Report report = monitor.report(caller, body);
        Feed feed = report.feed();
        FeedStateStore.Changed changed = report.changed();
        return changed == null
                ? new ObservationResponse(feed.contract(), feed.major(), feed.model(), false, null, List.of())
                : new ObservationResponse(
                        feed.contract(),
                        feed.major(),
                        feed.model(),
                        !changed.repeat(),
                        HealthStatus.of(changed.state()),
                        FeedHealth.openIncidents(changed.state()));
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Stop monitoring until the next observation, as the owner. Open incidents are resolved.")
    void stopMonitoring(
            Caller caller,
            @RequestParam ContractId contract,
            @RequestParam(required = false) @Nullable Integer major,
            @RequestParam(required = false) @Nullable String model) {

        monitor.stop(caller, contract, major, model);
    }
}
