package dev.forewarn.migration.group;

import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.migration.directory.DirectorySnapshot;
import dev.forewarn.migration.read.ConsumerLags;
import dev.forewarn.migration.read.ReadIntake;
import dev.forewarn.migration.read.ReaderTracker;
import dev.forewarn.migration.readership.Locations;
import dev.forewarn.platform.PlatformSettings;
import dev.forewarn.platform.messaging.KafkaTopics;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.core.annotation.Order;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.stereotype.Component;

/** Watches the consumer groups of each cluster in the settings. */
@Component("watchedClusters")
@Order(ReaderTracker.SWEEP_ORDER - 1)
class ConsumerGroupMonitor implements Sweep, ConsumerLags, HealthIndicator, AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final List<ClusterSource> sources = new ArrayList<>();
    private final List<ClusterPoller> pollers = new ArrayList<>();
    private final LastOffsetsStore offsetsStore;
    private final Clock clock;

    ConsumerGroupMonitor(
            KafkaSettings settings,
            PlatformSettings platform,
            KafkaAdmin own,
            Locations locations,
            LastOffsetsStore offsetsStore,
            ReadIntake intake,
            Clock clock) {
        settings.requireValid();
        this.offsetsStore = offsetsStore;
        this.clock = clock;
        Map<String, Map<String, Object>> clusters = new TreeMap<>();
        settings.clusters().forEach((name, cluster) -> clusters.put(name, cluster.clientProperties()));
        if (settings.watchOwn()) {
            clusters.put(KafkaSettings.OWN, own.getConfigurationProperties());
        }
        Set<String> ownGroups = Arrays.stream(ServiceName.values())
                .map(new KafkaTopics(platform.topicPrefix())::inboxGroupOf)
                .collect(Collectors.toSet());
        clusters.forEach((name, properties) -> {
            ClusterClient client = new ClusterClient(properties, settings.timeout(), ownGroups);
            ClusterSource source = new ClusterSource(name, client, settings, offsetsStore, intake, clock);
            sources.add(source);
            pollers.add(new ClusterPoller(name, () -> source.poll(locations.ofKind("topic")), settings.interval()));
        });
    }

    @Override
    public void sweep() {
        Instant now = clock.instant();
        CompletableFuture.allOf(
                        pollers.stream().map(poller -> poller.pollIfDue(now)).toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public Map<ConsumerId, Long> byConsumer(List<String> locations, DirectorySnapshot names) {
        List<String> topics = locations.stream()
                .filter(location -> location.startsWith(ClusterSource.TOPIC))
                .map(location -> location.substring(ClusterSource.TOPIC.length()))
                .toList();
        Map<ConsumerId, Long> lags = new HashMap<>();
        for (ClusterSource source : sources) {
            for (LastOffsets lastOffsets :
                    offsetsStore.of(source.name(), topics).values()) {
                lastOffsets
                        .groups()
                        .forEach((group, position) -> names.whoIs(group)
                                .forEach(consumer -> lags.merge(consumer, position.lag(), Long::sum)));
            }
        }
        return lags;
    }

    @Override
    public Health health() {
        Health.Builder health =
                pollers.stream().allMatch(ClusterPoller::reached) ? Health.up() : Health.status("DEGRADED");
        pollers.forEach(poller -> health.withDetail(poller.cluster(), poller.reached() ? "reached" : "not reached"));
        return health.build();
    }

    @Override
    public void close() {
        pollers.forEach(ClusterPoller::close);
        sources.forEach(ClusterSource::close);
    }
}
