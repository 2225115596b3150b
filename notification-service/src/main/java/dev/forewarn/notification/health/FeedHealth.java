package dev.forewarn.notification.health;

import dev.forewarn.events.ServiceLevel;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.model.ServiceLevelTarget;
import dev.forewarn.model.VolumeBounds;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feed as the API shows it. One that is not monitored shows only its service levels.
 *
 * @param unreadable the service levels that are not watched, because their values cannot be understood
 * @param incidents those that are open
 * @param violations of the last seven days, the gravest first
 * @param hours those of the last 48 that had an observation
 * @param days the last 30, from the first observation on
 */
record FeedHealth(
        int major,
        @Nullable String model,
        String version,
        HealthStatus status,
        @Nullable Instant monitoredSince,
        @Nullable Instant lastObservedAt,
        Freshness freshness,
        List<Volume> volumes,
        Availability availability,
        List<ServiceLevel> unreadable,
        List<IncidentId> incidents,
        List<ViolationCount> violations,
        List<FeedCounts.Hour> hours,
        List<Day> days) {

    /** @param fresh null if no freshness is promised, or nothing was observed */
    @Schema(name = "FeedFreshness")
    record Freshness(
            List<String> promises,
            @Nullable Instant newest,
            @Nullable Instant staleAt,
            @Nullable Boolean fresh) {}

    /** @param records those of the present period, which ends at {@code until} */
    record Volume(
            String promise,
            long least,
            @Nullable Long most,
            Duration per,
            @Nullable Instant until,
            long records,
            boolean met) {

        static Volume of(VolumeBounds bounds, @Nullable VolumeCount count) {
            return new Volume(
                    bounds.toString(),
                    bounds.least(),
                    bounds.most(),
                    bounds.per(),
                    count == null ? null : count.end(),
                    count == null ? 0 : count.records(),
                    count == null || count.miss() == null);
        }
    }

    /** @param percent null until some time has passed under a promise of freshness */
    record Availability(
            @Nullable BigDecimal target,
            @Nullable BigDecimal percent,
            Duration monitored,
            Duration stale,
            boolean met) {

        static Availability of(FeedState feedState) {
            return of(
                    feedState.promises(),
                    feedState.counts().monitored(),
                    feedState.counts().stale());
        }

        static Availability of(FeedServiceLevels promises, Duration monitored, Duration stale) {
            BigDecimal target = promises.availability().orElse(null);
            BigDecimal percent = FeedCounts.percentFresh(monitored, stale);
            return new Availability(
                    target,
                    percent,
                    monitored,
                    stale,
                    target == null || percent == null || percent.compareTo(target) >= 0);
        }
    }

    /** @param availability in percent */
    @Schema(name = "FeedDay")
    record Day(
            LocalDate day,
            long records,
            long rejected,
            Duration stale,
            @Nullable BigDecimal availability) {

        static Day of(FeedCounts.Day day) {
            return new Day(
                    day.day(),
                    day.records(),
                    day.rejected(),
                    day.stale(),
                    FeedCounts.percentFresh(day.monitored(), day.stale()));
        }
    }

    static FeedHealth of(MonitoredMajor monitored, FeedState feedState) {
        FeedServiceLevels promises = feedState.promises();
        return new FeedHealth(
                monitored.major(),
                feedState.feed().model(),
                monitored.version(),
                HealthStatus.of(feedState),
                feedState.arrivals().first(),
                feedState.arrivals().last(),
                new Freshness(
                        words(promises),
                        feedState.arrivals().newest(),
                        feedState.staleAt().orElse(null),
                        feedState.fresh().orElse(null)),
                feedState.volumes().stream()
                        .map(count -> Volume.of(count.bounds(), count))
                        .toList(),
                Availability.of(feedState),
                promises.unreadable(),
                openIncidents(feedState),
                feedState.counts().recentViolations(),
                feedState.counts().hours(),
                feedState.counts().days().stream().map(Day::of).toList());
    }

    static FeedHealth notMonitored(MonitoredMajor monitored) {
        FeedServiceLevels promises = monitored.promisesTo(monitored.feed(null));
        return new FeedHealth(
                monitored.major(),
                null,
                monitored.version(),
                HealthStatus.NOT_MONITORED,
                null,
                null,
                new Freshness(words(promises), null, null, null),
                promises.targets(VolumeBounds.class).stream()
                        .map(bounds -> Volume.of(bounds, null))
                        .toList(),
                Availability.of(promises, Duration.ZERO, Duration.ZERO),
                promises.unreadable(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }

    static List<IncidentId> openIncidents(FeedState feedState) {
        return feedState.openIncidents().stream().map(FeedIncident::id).toList();
    }

    private static List<String> words(FeedServiceLevels promises) {
        return promises.freshness().stream().map(ServiceLevelTarget::toString).toList();
    }
}
