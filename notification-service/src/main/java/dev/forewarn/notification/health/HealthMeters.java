package dev.forewarn.notification.health;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.IncidentKind;
import dev.forewarn.notification.incident.Feed;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.Sweep;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * The metrics of the feeds. The counters are this replica's share. The gauges are the same on all replicas, and are read
 * from the database every quarter of a minute, so that a scrape never waits for it.
 */
@Component
class HealthMeters implements MeterBinder, Sweep {

    private static final Duration BETWEEN_READINGS = Duration.ofSeconds(15);

    private final FeedStateStore store;
    private final Decisions decisions;
    private final List<MeterRegistry> registries = new CopyOnWriteArrayList<>();
    private final List<FeedGauge> gauges = new CopyOnWriteArrayList<>();
    private Instant nextReading = Instant.MIN;

    private record FeedGauge(MultiGauge gauge, Function<FeedState, Stream<MultiGauge.Row<?>>> rows) {}

    HealthMeters(FeedStateStore store, Decisions decisions) {
        this.store = store;
        this.decisions = decisions;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        registries.add(registry);
        addGauge(
                registry,
                "fresh",
                "1 while the data is as fresh as promised",
                feedState -> feedState.fresh().map(fresh -> fresh ? 1 : 0));
        addGauge(
                registry,
                "age.seconds",
                "The age of the newest record",
                feedState -> Optional.ofNullable(feedState.arrivals().newest())
                        .map(newest -> Duration.between(newest, feedState.now()).toSeconds()));
        addGauge(
                registry,
                "availability.ratio",
                "The share of 30 days in which the data was fresh",
                feedState -> Optional.ofNullable(
                                FeedHealth.Availability.of(feedState).percent())
                        .map(percent -> percent.movePointLeft(2)));
        addGauge(
                registry,
                "availability.target.ratio",
                "The share that is promised",
                feedState -> feedState.promises().availability().map(percent -> percent.movePointLeft(2)));
        gauges.add(new FeedGauge(
                MultiGauge.builder("forewarn.feed.incidents.open")
                        .description("1 while an incident of this kind is open")
                        .register(registry),
                HealthMeters::incidents));
    }

    void count(Feed feed, Observation observation) {
        Tags tags = tagsOf(feed);
        add("observations", "Observations that were counted", tags, 1);
        add("records", "Records that were observed", tags, observation.records());
        add("rejected", "Records with a critical violation", tags, observation.rejectedRecords());
        List<ViolationCount> broken = observation.broken();
        for (ViolationCount.Level severity : ViolationCount.Level.values()) {
            add(
                    "violations",
                    "Violations of the schema and the quality rules",
                    tags.and("severity", label(severity)),
                    ViolationCount.total(ViolationCount.of(severity, broken)));
        }
    }

    @Override
    public synchronized void sweep() {
        if (!decisions.now().isBefore(nextReading)) {
            List<FeedState> feeds = store.watched(null);
            gauges.forEach(addGauge -> addGauge.gauge()
                    .register(feeds.stream().flatMap(addGauge.rows()).toList(), true));
            nextReading = decisions.now().plus(BETWEEN_READINGS);
        }
    }

    private void add(String name, String description, Tags tags, long amount) {
        registries.forEach(registry -> Counter.builder("forewarn.feed." + name)
                .description(description)
                .tags(tags)
                .register(registry)
                .increment((double) amount));
    }

    private void addGauge(
            MeterRegistry registry,
            String name,
            String description,
            Function<FeedState, Optional<? extends Number>> reading) {
        gauges.add(new FeedGauge(
                MultiGauge.builder("forewarn.feed." + name)
                        .description(description)
                        .register(registry),
                feedState -> reading.apply(feedState).stream()
                        .map(value -> MultiGauge.Row.of(tagsOf(feedState.feed()), value))));
    }

    private static Stream<MultiGauge.Row<?>> incidents(FeedState feedState) {
        return Arrays.stream(IncidentKind.values())
                .map(kind -> MultiGauge.Row.of(
                        tagsOf(feedState.feed()).and("kind", label(kind)),
                        feedState.openIncidents().stream()
                                .filter(incident -> incident.kind() == kind)
                                .count()));
    }

    private static Tags tagsOf(Feed feed) {
        return Tags.of(
                "contract", feed.contract().value(),
                "major", Integer.toString(feed.major()),
                "model", requireNonNullElse(feed.model(), ""));
    }

    private static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
