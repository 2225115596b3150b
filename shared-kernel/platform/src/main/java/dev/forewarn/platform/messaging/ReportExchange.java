package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.host.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.Document;

/**
 * Carries requests for {@link LogReport}s, and the reports, between services that run apart. A report reaches the
 * replica that runs the inbox, which leaves it in the database where another replica asked.
 */
final class ReportExchange {
    private static final Duration KEPT = Duration.ofSeconds(10);
    private static final String AT = "at";

    private final LogPositions positions;
    private final KafkaOutbox outbound;
    private final MongoCollection<Document> forOtherReplicas;
    private final Host host;
    private final Map<String, CompletableFuture<LogReport>> askedHere = new ConcurrentHashMap<>();

    /** The requests of others that this service has not come far enough for. Only the inbox's thread has them. */
    private final Map<Signal, Instant> unanswered = new LinkedHashMap<>();

    /** A report that was asked for. */
    interface Pending extends AutoCloseable {
        Optional<LogReport> poll();

        @Override
        default void close() {}
    }

    ReportExchange(LogPositions positions, KafkaOutbox outbound, MongoDatabase database, Host host) {
        this.positions = positions;
        this.outbound = outbound;
        this.forOtherReplicas = database.getCollection("reports");
        this.host = host;
    }

    /** Each request has an id of its own, so that no report from before it can pass for its answer. */
    @SuppressWarnings("FutureReturnValueIgnored") // A request that is lost gets no report, which is lag.
    Pending ask(ServiceName service, ReportRequest request) {
        String id = UUID.randomUUID().toString();
        CompletableFuture<LogReport> report = new CompletableFuture<>();
        askedHere.put(id, report);
        // Sending to a broker that is away blocks, and the caller is owed a quick refusal.
        if (outbound.reachesKafka()) {
            outbound.ask(service, id, request);
        }
        return new Pending() {
            @Override
            public Optional<LogReport> poll() {
                return report.isDone() ? Optional.of(report.join()) : stored(id);
            }

            @Override
            public void close() {
                askedHere.remove(id);
            }
        };
    }

    void receive(Signal signal) {
        if (signal.request() != null) {
            unanswered.put(signal, host.now());
        } else if (signal.report() != null) {
            deliver(requireNonNull(signal.id()), signal.report());
        }
    }

    /** Answers the requests that this service has come far enough for, and drops those that nobody waits for. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void answer() {
        Instant tooOld = host.now().minus(KEPT);
        unanswered.values().removeIf(tooOld::isAfter);
        Map<ReportRequest, Optional<LogReport>> made = new HashMap<>();
        unanswered.keySet().removeIf(ask -> {
            Optional<LogReport> report = made.computeIfAbsent(requireNonNull(ask.request()), positions::report);
            report.ifPresent(ready -> outbound.answer(ask, ready));
            return report.isPresent();
        });
    }

    private void deliver(String id, LogReport report) {
        CompletableFuture<LogReport> waiting = askedHere.get(id);
        if (waiting != null) {
            waiting.complete(report);
            return;
        }
        Instant now = host.now();
        forOtherReplicas.replaceOne(
                Filters.eq(id),
                new Document("report", EventJson.MAPPER.writeValueAsString(report)).append(AT, now.toEpochMilli()),
                new ReplaceOptions().upsert(true));
        forOtherReplicas.deleteMany(Filters.lt(AT, now.minus(KEPT).toEpochMilli()));
    }

    private Optional<LogReport> stored(String id) {
        return Optional.ofNullable(forOtherReplicas.find(Filters.eq(id)).first())
                .map(stored -> EventJson.MAPPER.readValue(stored.getString("report"), LogReport.class));
    }
}
