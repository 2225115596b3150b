package dev.forewarn.standalone;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.Source;
import dev.forewarn.platform.messaging.Peers;
import dev.forewarn.platform.sweep.Sweeper;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.ConfigurableApplicationContext;

/** The services of this process. */
final class Hosted {
    private final Instant startedAt = Instant.now();
    private final Map<Source, ConfigurableApplicationContext> services = new ConcurrentHashMap<>();

    void add(Source source, ConfigurableApplicationContext context) {
        services.put(source, context);
    }

    ConfigurableApplicationContext service(Source source) {
        return requireNonNull(services.get(source));
    }

    /** Those that do not listen themselves. */
    List<ConfigurableApplicationContext> siblings() {
        return List.of(service(Source.NOTIFICATION), service(Source.MIGRATION));
    }

    /** Whether each has had a mark from the others since the process started, and is not lagging now. */
    boolean hearEachOther() {
        return services.values().stream()
                .map(service -> service.getBean(Peers.class))
                .allMatch(peers -> peers.silentSince(startedAt).isEmpty()
                        && peers.lagging().isEmpty());
    }

    /** Does all that has come due. Readers lapse first, then proposals publish, and what is left is reminded. */
    void sweep() {
        for (Source source : List.of(Source.MIGRATION, Source.REGISTRY, Source.NOTIFICATION)) {
            Peers peers = service(source).getBean(Peers.class);
            peers.catchUp();
            service(source).getBean(Sweeper.class).runNow();
            peers.catchUp();
        }
    }
}
