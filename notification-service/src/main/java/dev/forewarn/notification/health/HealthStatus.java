package dev.forewarn.notification.health;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** How a feed or a contract is doing, from the best to the worst. */
enum HealthStatus {
    /** The feed was never observed, which says nothing good or bad. */
    NOT_MONITORED,
    HEALTHY,
    /** An incident that pages nobody is open, availability is below its target, or a promise is not understood. */
    DEGRADED,
    /** An incident that pages is open. */
    FAILING;

    static HealthStatus of(FeedState feedState) {
        List<FeedIncident> open = feedState.openIncidents();
        if (open.stream().anyMatch(incident -> incident.kind().pages())) {
            return FAILING;
        }
        return open.isEmpty()
                        && FeedHealth.Availability.of(feedState).met()
                        && feedState.promises().unreadable().isEmpty()
                ? HEALTHY
                : DEGRADED;
    }

    static HealthStatus worst(Stream<HealthStatus> all) {
        return all.max(Comparator.naturalOrder()).orElse(NOT_MONITORED);
    }
}
