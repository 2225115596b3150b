package dev.forewarn.notification.health;

import dev.forewarn.engine.model.Target;
import dev.forewarn.engine.model.VolumeBounds;
import dev.forewarn.events.ServiceLevel;
import dev.forewarn.events.id.IncidentId;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feed as the API shows it. One that is not monitored has only its promises.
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
        Status status,
        @Nullable Instant monitoredSince,
        @Nullable Instant lastObservedAt,
        Freshness freshness,
        List<Volume> volumes,
        Availability availability,
        List<ServiceLevel> unreadable,
        List<IncidentId> incidents,
        List<Violation> violations,
        List<Ledger.Hour> hours,
        List<Day> days) {

    /** @param fresh none where nothing is promised, or nothing observed */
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

    /** @param percent none until some time has passed under a promise of freshness */
    record Availability(
            @Nullable BigDecimal target,
            @Nullable BigDecimal percent,
            Duration monitored,
            Duration stale,
            boolean met) {

        static Availability of(Vitals vitals) {
            return of(
                    vitals.promises(),
                    vitals.ledger().monitored(),
                    vitals.ledger().stale());
        }

        static Availability of(Promises promises, Duration monitored, Duration stale) {
            BigDecimal target = promises.availability().orElse(null);
            BigDecimal percent = Ledger.percentFresh(monitored, stale);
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

        static Day of(Ledger.Day day) {
            return new Day(
                    day.day(),
                    day.records(),
                    day.rejected(),
                    day.stale(),
                    Ledger.percentFresh(day.monitored(), day.stale()));
        }
    }

    static FeedHealth of(Outline outline, Vitals vitals) {
        Promises promises = vitals.promises();
        return new FeedHealth(
                outline.major(),
                vitals.feed().model(),
                outline.version(),
                Status.of(vitals),
                vitals.arrivals().first(),
                vitals.arrivals().last(),
                new Freshness(
                        words(promises),
                        vitals.arrivals().newest(),
                        vitals.staleAt().orElse(null),
                        vitals.fresh().orElse(null)),
                vitals.volumes().stream()
                        .map(count -> Volume.of(count.bounds(), count))
                        .toList(),
                Availability.of(vitals),
                promises.unreadable(),
                openIncidents(vitals),
                vitals.ledger().recentViolations(),
                vitals.ledger().hours(),
                vitals.ledger().days().stream().map(Day::of).toList());
    }

    static FeedHealth notMonitored(Outline outline) {
        Promises promises = outline.promisesTo(outline.feed(null));
        return new FeedHealth(
                outline.major(),
                null,
                outline.version(),
                Status.NOT_MONITORED,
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

    static List<IncidentId> openIncidents(Vitals vitals) {
        return vitals.openEpisodes().stream().map(Episode::id).toList();
    }

    private static List<String> words(Promises promises) {
        return promises.freshness().stream().map(Target::toString).toList();
    }
}
