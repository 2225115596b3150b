package dev.forewarn.notification.health;

import dev.forewarn.events.ServiceLevel;
import dev.forewarn.model.DailyDeadline;
import dev.forewarn.model.ServiceLevelTarget;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The service levels of a feed. Where there are several of one kind, all must hold. */
record FeedServiceLevels(List<ServiceLevel> levels) {

    record Expiry(Instant at, ServiceLevelTarget promise) {}

    <T extends ServiceLevelTarget> List<T> targets(Class<T> kind) {
        return levels.stream()
                .map(level -> ServiceLevelTarget.of(level.name(), level.value()))
                .filter(kind::isInstance)
                .map(kind::cast)
                .distinct()
                .toList();
    }

    List<ServiceLevelTarget> freshness() {
        return targets(ServiceLevelTarget.class).stream()
                .filter(target -> target instanceof ServiceLevelTarget.Threshold || target instanceof DailyDeadline)
                .toList();
    }

    Optional<BigDecimal> availability() {
        return targets(ServiceLevelTarget.Availability.class).stream()
                .map(ServiceLevelTarget.Availability::percent)
                .max(Comparator.naturalOrder());
    }

    List<ServiceLevel> unreadable() {
        return levels.stream()
                .filter(level -> ServiceLevelTarget.of(level.name(), level.value()) == null)
                .toList();
    }

    /** Returns empty if no freshness is promised. */
    Optional<Expiry> expiry(ArrivalTimes arrivals) {
        return Stream.concat(
                        targets(ServiceLevelTarget.Threshold.class).stream()
                                .map(threshold -> new Expiry(arrivals.staleAt(threshold), threshold)),
                        targets(DailyDeadline.class).stream()
                                .map(deadline -> new Expiry(arrivals.staleAt(deadline), deadline)))
                .min(Comparator.comparing(Expiry::at));
    }
}
