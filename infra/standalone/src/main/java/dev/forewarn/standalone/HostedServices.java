package dev.forewarn.standalone;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.messaging.LogPositions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.sweep.Sweeper;
import dev.forewarn.platform.view.RealTimeWait;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;

/** The Spring contexts of the three services and the console, when they run in one process. */
final class HostedServices {
    private static final Duration BACKLOG_TIMEOUT = Duration.ofSeconds(20);

    private final Instant startedAt = Instant.now();
    private final Map<ServiceName, ConfigurableApplicationContext> services = new ConcurrentHashMap<>();
    private final GracefulShutdown drain = new GracefulShutdown();
    private volatile @Nullable ConfigurableApplicationContext console;

    GracefulShutdown drain() {
        return drain;
    }

    void addConsole(ConfigurableApplicationContext context) {
        console = context;
    }

    ConfigurableApplicationContext console() {
        return requireNonNull(console);
    }

    void add(ServiceName source, ConfigurableApplicationContext context) {
        services.put(source, context);
    }

    ConfigurableApplicationContext service(ServiceName source) {
        return requireNonNull(services.get(source));
    }

    /** Returns the two services that have no port of their own. */
    List<ConfigurableApplicationContext> siblings() {
        return List.of(service(ServiceName.NOTIFICATION), service(ServiceName.MIGRATION));
    }

    /** Returns true if each service has had a watermark from the others since the start, and none is lagging now. */
    boolean hearEachOther() {
        return services.values().stream()
                .map(service -> service.getBean(PeerServices.class))
                .allMatch(peers -> peers.silentSince(startedAt).isEmpty()
                        && peers.lagging().isEmpty());
    }

    Optional<LogPositions> positionsOf(ServiceName source) {
        return Optional.ofNullable(services.get(source))
                .filter(ConfigurableApplicationContext::isRunning)
                .map(service -> service.getBean(LogPositions.class));
    }

    /** Waits for a change to travel from the registry to the migration service, on to its notices, and back. */
    void settle() {
        PeerServices peers = service(ServiceName.REGISTRY).getBean(PeerServices.class);
        for (int round = 0; round < 2; round++) {
            peers.catchUp();
            while (hasBacklog() && RealTimeWait.await(BACKLOG_TIMEOUT, () -> !hasBacklog())) {
                peers.catchUp();
            }
        }
    }

    /** Runs all sweeps now, in order: readers lapse, then proposals publish, and then reminders go out. */
    void sweep() {
        for (ServiceName source : List.of(ServiceName.MIGRATION, ServiceName.REGISTRY, ServiceName.NOTIFICATION)) {
            service(source).getBean(Sweeper.class).runNow();
            settle();
        }
    }

    private boolean hasBacklog() {
        return services.values().stream()
                .anyMatch(service -> service.getBean(LogPositions.class).hasBacklog());
    }
}
