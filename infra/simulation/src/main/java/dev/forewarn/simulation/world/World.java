package dev.forewarn.simulation.world;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.Source;
import dev.forewarn.notification.carrier.Carrier;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.log.ChainCheck;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.messaging.LogPositions;
import dev.forewarn.platform.messaging.Peers;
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

    private final Map<Source, Service> services = new EnumMap<>(Source.class);
    private final Broker broker = new Broker();
    private final Warnings warnings = new Warnings();
    private final Scheduler scheduler;
    private final int replicas;
    private final Map<Class<?>, Object> surroundings = new HashMap<>();

    /** @param onCommit gets the JSON of each commit of each log, in the order of their storing */
    public World(Random random, Deployment deployment, Mail mail, BiConsumer<Source, String> onCommit) {
        this.scheduler = new Scheduler(random);
        this.replicas = deployment.replicas;
        surroundings.put(Carrier.class, mail);
        if (deployment == Deployment.TOGETHER) {
            LogPositions.InProcess positions = source ->
                    service(source).alive().stream().findFirst().map(replica -> replica.bean(LogPositions.class));
            surroundings.put(LogPositions.InProcess.class, positions);
        }
        for (Source source : Source.values()) {
            services.put(source, new Service(source, random, body -> onCommit.accept(source, body)));
        }
        heal();
    }

    public Instant now() {
        return scheduler.instant();
    }

    /** Sends a request to any replica of the service that has its route. */
    public Reply send(Caller caller, Request request) {
        Service service = services.values().stream()
                .filter(one -> Blueprint.of(one.source()).routes().serves(request))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No service has the route " + request.route()));
        scheduler.advance(Duration.ofMillis(1));
        Reply reply =
                service.any().map(replica -> replica.answer(caller, request)).orElse(Reply.UNKNOWN);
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
    public List<String> linesOf(Source service) {
        return List.copyOf(service(service).lines().keySet());
    }

    /** Stops a line until the world heals. */
    public void hold(Source service, String line) {
        requireNonNull(service(service).lines().get(line), line).hold(true);
    }

    public void release(Source service, String line) {
        requireNonNull(service(service).lines().get(line), line).hold(false);
    }

    /** Has a line deliver its last items again. */
    public void repeat(Source service, String line, int items) {
        requireNonNull(service(service).lines().get(line), line).rewind(items);
    }

    public void loseKafkasData() {
        broker.loseAll();
        for (Source source : Source.values()) {
            service(source).topicLines().forEach(line -> line.rewind(Integer.MAX_VALUE));
        }
    }

    public void kill(Source service) {
        service(service).any().ifPresent(replica -> replica.machine().kill());
    }

    public void strike(Source service, Mishap mishap, int afterWrites) {
        service(service).any().ifPresent(replica -> replica.machine().expect(mishap, afterWrites));
    }

    /** Starts the replicas that are missing. */
    public void restart(Source source) {
        Service service = service(source);
        while (service.alive().size() < replicas) {
            service.add(new Replica(service, scheduler, broker, surroundings, false));
        }
    }

    /** Stops a service, and starts it as {@code --forewarn.rebuild-views=true} does. */
    public void rebuildViews(Source source) {
        Service service = service(source);
        service.alive().forEach(replica -> replica.machine().kill());
        service.add(new Replica(service, scheduler, broker, surroundings, true));
    }

    public Map<String, List<BsonDocument>> contentsOf(Source service) {
        return service(service).database().contents();
    }

    /** How many pages of messages the inboxes have put in their backlogs. */
    public int backlogPages() {
        return services.values().stream().mapToInt(Service::backlogPages).sum();
    }

    public @Nullable String faultInChainOf(Source service) {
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

    private boolean heardAll(Service service, Instant since) {
        return service.alive().get(0).bean(Peers.class).silentSince(since).isEmpty()
                && service.database().documentsOf("backlog").isEmpty()
                && service.database().documentsOf("parked").isEmpty();
    }

    private long events() {
        return services.values().stream().mapToLong(Service::events).sum();
    }

    private Service service(Source source) {
        return requireNonNull(services.get(source));
    }
}
