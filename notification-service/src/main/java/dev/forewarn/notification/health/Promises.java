package dev.forewarn.notification.health;

import dev.forewarn.engine.model.DailyDeadline;
import dev.forewarn.engine.model.Target;
import dev.forewarn.events.ServiceLevel;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The service levels of a feed. Where there are several of one kind, all must hold. */
record Promises(List<ServiceLevel> levels) {

    /** When the data is no longer fresh, and by which promise. */
    record Expiry(Instant at, Target promise) {}

    <T extends Target> List<T> targets(Class<T> kind) {
        return levels.stream()
                .map(level -> Target.of(level.name(), level.value()))
                .filter(kind::isInstance)
                .map(kind::cast)
                .distinct()
                .toList();
    }

    List<Target> freshness() {
        return targets(Target.class).stream()
                .filter(target -> target instanceof Target.Threshold || target instanceof DailyDeadline)
                .toList();
    }

    Optional<BigDecimal> availability() {
        return targets(Target.Availability.class).stream()
                .map(Target.Availability::percent)
                .max(Comparator.naturalOrder());
    }

    /** Those whose values cannot be understood. */
    List<ServiceLevel> unreadable() {
        return levels.stream()
                .filter(level -> Target.of(level.name(), level.value()) == null)
                .toList();
    }

    /** Nothing where no freshness is promised. */
    Optional<Expiry> expiry(Arrivals arrivals) {
        return Stream.concat(
                        targets(Target.Threshold.class).stream()
                                .map(threshold -> new Expiry(arrivals.staleAt(threshold), threshold)),
                        targets(DailyDeadline.class).stream()
                                .map(deadline -> new Expiry(arrivals.staleAt(deadline), deadline)))
                .min(Comparator.comparing(Expiry::at));
    }
}
