package dev.forewarn.notification.health;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/health")
@Tag(name = "Health")
record HealthController(FeedStateStore store, MonitoredMajors monitoredMajors) {

    /** @param status the worst of its feeds */
    record HealthResponse(ContractId contract, HealthStatus status, List<FeedHealth> feeds) {}

    /** @param incidents those that are open */
    record HealthEntry(ContractId contract, HealthStatus status, Instant lastObservedAt, List<IncidentId> incidents) {

        static HealthEntry of(ContractId contract, List<FeedState> feeds) {
            return new HealthEntry(
                    contract,
                    HealthStatus.worst(feeds.stream().map(HealthStatus::of)),
                    Collections.max(
                            feeds.stream().map(feed -> feed.arrivals().last()).toList()),
                    feeds.stream()
                            .flatMap(feed -> FeedHealth.openIncidents(feed).stream())
                            .toList());
        }
    }

    @GetMapping
    @Operation(summary = "List the contracts that are monitored, each with its status")
    Page<HealthEntry> listHealth(Caller caller, @ParameterObject Paging paging) {
        List<HealthEntry> entries = new ArrayList<>();
        store.watched(null).stream()
                .filter(feedState -> caller.sees(feedState.feed().contract()))
                .collect(Collectors.groupingBy(feedState -> feedState.feed().contract()))
                .forEach((contract, feeds) -> entries.add(HealthEntry.of(contract, feeds)));
        return paging.of(entries, entry -> entry.contract().value());
    }

    @GetMapping("/{contract}")
    @Operation(summary = "Show how each live major of a contract keeps its service levels and quality rules")
    HealthResponse getHealth(Caller caller, @PathVariable ContractId contract) {
        List<MonitoredMajor> majors = monitoredMajors.require(caller, contract);
        List<FeedState> watched = store.watched(contract);
        List<FeedHealth> feeds = majors.stream()
                .filter(monitored -> !monitored.retired())
                .flatMap(monitored -> feedsOf(monitored, watched).stream())
                .toList();
        return new HealthResponse(contract, HealthStatus.worst(feeds.stream().map(FeedHealth::status)), feeds);
    }

    private static List<FeedHealth> feedsOf(MonitoredMajor monitored, List<FeedState> watched) {
        List<FeedHealth> feeds = watched.stream()
                .filter(feedState -> feedState.feed().major() == monitored.major())
                .map(feedState -> FeedHealth.of(monitored, feedState))
                .sorted(Comparator.comparing(feed -> requireNonNullElse(feed.model(), "")))
                .toList();
        return feeds.isEmpty() ? List.of(FeedHealth.notMonitored(monitored)) : feeds;
    }
}
