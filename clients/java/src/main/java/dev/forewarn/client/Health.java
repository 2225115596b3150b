package dev.forewarn.client;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Observations of a contract's data, how it keeps its promises, and the incidents when it does not. */
public final class Health {

    private final Transport transport;

    Health(Transport transport) {
        this.transport = transport;
    }

    /**
     * How often one rule was broken.
     *
     * @param field none for a rule on the whole record
     * @param severity {@code CRITICAL}, {@code ERROR} or {@code WARNING}
     * @param message what the rule demands; it must hold no data
     */
    public record Violation(
            String rule,
            @Nullable String field,
            String severity,
            long count,
            @Nullable String message) {}

    /**
     * What was seen since the last report.
     *
     * @param major may be left out where only one is live
     * @param model one model of a contract that has several
     * @param id names this report, so that a repeat within a day is not counted again
     * @param rejected the records with a critical violation
     * @param withheld whether those were kept from the consumers, who then all miss them
     * @param mostErrors the most violations of severity {@code ERROR} that one record had
     * @param newest the latest event time among the records; by default they count as new
     */
    public record Observation(
            String contract,
            @Nullable Integer major,
            @Nullable String model,
            @Nullable String id,
            long records,
            @Nullable Long rejected,
            boolean withheld,
            int mostErrors,
            @Nullable Instant newest,
            List<Violation> violations) {

        /** Records that broke no rule. */
        public static Observation of(String contract, long records, @Nullable Instant newest) {
            return new Observation(contract, null, null, null, records, null, false, 0, newest, List.of());
        }
    }

    /**
     * @param counted false for a repeat, and for a key that is not for production
     * @param incidents the ids of those that are open on its feed
     */
    public record Observed(
            String contract,
            int major,
            @Nullable String model,
            boolean counted,
            @Nullable String status,
            List<String> incidents) {}

    /** @param status {@code NOT_MONITORED}, {@code HEALTHY}, {@code DEGRADED} or {@code FAILING} */
    public record Report(String contract, String status, List<Feed> feeds) {}

    public record Entry(String contract, String status, Instant lastObservedAt, List<String> incidents) {}

    /**
     * The data of one major, or of one model of it.
     *
     * @param unreadable the service levels that are not watched, because their values cannot be understood
     * @param violations of the last seven days, the gravest first
     * @param hours those of the last 48 that had an observation
     * @param days the last 30, from the first observation on
     */
    public record Feed(
            int major,
            @Nullable String model,
            String version,
            String status,
            @Nullable Instant monitoredSince,
            @Nullable Instant lastObservedAt,
            Freshness freshness,
            List<Volume> volumes,
            Availability availability,
            List<Level> unreadable,
            List<String> incidents,
            List<Violation> violations,
            List<Hour> hours,
            List<Day> days) {}

    /** @param fresh none where nothing is promised, or nothing observed */
    public record Freshness(
            List<String> promises,
            @Nullable Instant newest,
            @Nullable Instant staleAt,
            @Nullable Boolean fresh) {}

    /** @param records those of the present period, which ends at {@code until} */
    public record Volume(
            String promise,
            long least,
            @Nullable Long most,
            Duration per,
            @Nullable Instant until,
            long records,
            boolean met) {}

    /** @param percent the share of the {@code monitored} time in which the data was not {@code stale} */
    public record Availability(
            @Nullable BigDecimal target,
            @Nullable BigDecimal percent,
            Duration monitored,
            Duration stale,
            boolean met) {}

    public record Level(String name, String value) {}

    public record Hour(Instant hour, long records, long rejected) {}

    /** @param availability in percent */
    public record Day(
            LocalDate day,
            long records,
            long rejected,
            Duration stale,
            @Nullable BigDecimal availability) {}

    /**
     * @param kind {@code QUALITY}, {@code ERRORS}, {@code FRESHNESS}, {@code VOLUME} or {@code SILENCE}
     * @param state {@code OPEN} or {@code RESOLVED}
     * @param consumers those that it affects, each as {@code team/name}
     */
    public record Incident(
            String id,
            String contract,
            int major,
            @Nullable String model,
            String kind,
            String severity,
            String state,
            String title,
            String owner,
            List<String> consumers,
            Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable Duration duration,
            @Nullable String resolution) {}

    /**
     * Each part that is given must match.
     *
     * @param team the owner, or the team of an affected consumer
     */
    public record Query(
            @Nullable String contract,
            @Nullable String team,
            @Nullable String state) {}

    public Observed observe(Observation observation) {
        return transport.post(Route.to("observations"), observation, Observed.class);
    }

    /** Ends the monitoring of a major, or of one model, until its next observation. */
    public void stopMonitoring(String contract, @Nullable Integer major, @Nullable String model) {
        transport.delete(Route.to("observations")
                .with("contract", contract)
                .with("major", major)
                .with("model", model));
    }

    public Report of(String contract) {
        return transport.get(Route.to("health", contract), Report.class);
    }

    /** The contracts that are monitored. */
    public Stream<Entry> list() {
        return transport.list(Route.to("health"), Entry.class);
    }

    /** The latest first. */
    public Stream<Incident> incidents(Query query) {
        return transport.list(Route.to("incidents").withAll(query), Incident.class);
    }

    public Incident incident(String id) {
        return transport.get(Route.to("incidents", id), Incident.class);
    }
}
