package dev.forewarn.simulation.world;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.fixture.service.LoggedWarnings;
import dev.forewarn.fixture.service.RequestOutcome;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.notification.sender.ChannelSender;
import dev.forewarn.platform.log.ChainCheck;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.messaging.LogPositions;
import dev.forewarn.platform.messaging.PeerServices;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** The three services, their databases and their broker. Nothing happens in it but during a call of one of its methods. */
public final class World implements AutoCloseable {
    private static final Duration BETWEEN_MARKS = Duration.ofSeconds(3);
    private static final int MOST_ROUNDS = 40;
    private static final int MOST_JOBS = 20_000;

    private final Map<ServiceName, SimulatedService> services = new EnumMap<>(ServiceName.class);
    private final SimulatedKafka broker = new SimulatedKafka();
    private final LoggedWarnings warnings = new LoggedWarnings(SimulatedHost::isSimulatedFault);
    private final Scheduler scheduler;
    private final int replicas;
    private final Map<Class<?>, Object> surroundings = new HashMap<>();

    /** @param onCommit gets the JSON of each commit of each log, in the order of their storing */
    public World(
            Random random, DeploymentMode deployment, SimulatedMail mail, BiConsumer<ServiceName, String> onCommit) {
        this(random, deployment, Map.of(ChannelSender.class, mail), onCommit);
    }

    /** @param given beans for all processes, such as a {@code Clock} for deadlines that only its test moves */
    public World(
            Random random,
            DeploymentMode deployment,
            Map<Class<?>, Object> given,
            BiConsumer<ServiceName, String> onCommit) {
        this.scheduler = new Scheduler(random);
        this.replicas = deployment.replicas;
        surroundings.putAll(given);
        if (deployment == DeploymentMode.TOGETHER) {
            LogPositions.InProcess positions = source ->
                    service(source).alive().stream().findFirst().map(replica -> replica.bean(LogPositions.class));
            surroundings.put(LogPositions.InProcess.class, positions);
        }
        for (ServiceName source : ServiceName.values()) {
            services.put(source, new SimulatedService(source, random, body -> onCommit.accept(source, body)));
        }
        heal();
    }

    public Instant now() {
        return scheduler.instant();
    }

    public List<String> routes() {
        return services.values().stream()
                .flatMap(service -> service.definitions().routes().names().stream())
                .toList();
    }

    /** Sends a request to any replica of the service that has its route. */
    public RequestOutcome send(Caller caller, ApiRequest request) {
        SimulatedService service = services.values().stream()
                .filter(one -> one.definitions().routes().names().contains(request.route()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No service has the route " + request.route()));
        scheduler.advance(Duration.ofMillis(1));
        RequestOutcome reply =
                service.any().map(replica -> replica.answer(caller, request)).orElse(RequestOutcome.UNKNOWN);
        scheduler.advance(Duration.ofMillis(1));
        warnings.requireNone();
        return reply;
    }

    /** Lets so many jobs run, if so many are ready. Tells whether none is left. */
    public boolean run(int jobs) {
        int done = 0;
        while (done < jobs && scheduler.runOne()) {
            done++;
        }
        warnings.requireNone();
        return done < jobs;
    }

    /** Moves the time with nothing running, as if every process were paused. */
    public void jump(Duration by) {
        scheduler.advance(by);
    }

    /**
     * Ends all faults, and runs until a round of marks and sweeps has changed nothing.
     *
     * @return the start of that round: all have handled all that was stored by then
     */
    public Instant settle() {
        heal();
        for (int round = 0; round < MOST_ROUNDS; round++) {
            drain();
            Instant start = now();
            long events = events();
            scheduler.advance(BETWEEN_MARKS);
            drain();
            if (events == events() && services.values().stream().allMatch(service -> heardAll(service, start))) {
                return start;
            }
        }
        throw new AssertionError("The services never come to rest");
    }

    /** What a service reads: the other services' topics and {@code signals}, and its {@code relay} and {@code views}. */
    public List<String> linesOf(ServiceName service) {
        return List.copyOf(service(service).lines().keySet());
    }

    /** Stops a line until the world heals. */
    public void hold(ServiceName service, String line) {
        requireNonNull(service(service).lines().get(line), line).hold(true);
    }

    public void release(ServiceName service, String line) {
        requireNonNull(service(service).lines().get(line), line).hold(false);
    }

    /** Has a line deliver its last items again. */
    public void repeat(ServiceName service, String line, int items) {
        requireNonNull(service(service).lines().get(line), line).rewind(items);
    }

    public void loseKafkasData() {
        broker.loseAll();
        for (ServiceName source : ServiceName.values()) {
            service(source).topicLines().forEach(line -> line.rewind(Integer.MAX_VALUE));
        }
    }

    public void kill(ServiceName service) {
        service(service).any().ifPresent(replica -> replica.machine().kill());
    }

    public void strike(ServiceName service, WriteFault mishap, int afterWrites) {
        service(service).any().ifPresent(replica -> replica.machine().expect(mishap, afterWrites));
    }

    /** Starts the replicas that are missing. */
    public void restart(ServiceName source) {
        SimulatedService service = service(source);
        while (service.alive().size() < replicas) {
            service.add(new Replica(service, scheduler, broker, surroundings, false));
        }
    }

    /** Stops a service, and starts it as {@code --forewarn.rebuild-views=true} does. */
    public void rebuildViews(ServiceName source) {
        SimulatedService service = service(source);
        service.alive().forEach(replica -> replica.machine().kill());
        service.add(new Replica(service, scheduler, broker, surroundings, true));
    }

    public Map<String, List<BsonDocument>> contentsOf(ServiceName service) {
        return service(service).database().contents();
    }

    /** How many pages of messages the inboxes have put in their backlogs. */
    public int backlogPages() {
        return services.values().stream()
                .mapToInt(SimulatedService::backlogPages)
                .sum();
    }

    public @Nullable String faultInChainOf(ServiceName service) {
        return ChainCheck.of(service(service).alive().get(0).bean(CommitLog.class), null)
                .fault();
    }

    @Override
    public void close() {
        warnings.close();
    }

    private void heal() {
        services.forEach((source, service) -> {
            service.lines().values().forEach(line -> line.hold(false));
            service.alive().forEach(replica -> replica.machine().expect(null, 0));
            restart(source);
        });
    }

    private void drain() {
        if (!run(MOST_JOBS)) {
            throw new AssertionError("The services keep each other busy for ever");
        }
    }

    private boolean heardAll(SimulatedService service, Instant since) {
        return service.alive()
                        .get(0)
                        .bean(PeerServices.class)
                        .silentSince(since)
                        .isEmpty()
                && service.database().documentsOf("backlog").isEmpty()
                && service.database().documentsOf("parked").isEmpty();
    }

    private long events() {
        return services.values().stream().mapToLong(SimulatedService::events).sum();
    }

    private SimulatedService service(ServiceName source) {
        return requireNonNull(services.get(source));
    }
}
