package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.host.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.Document;

/**
 * Carries {@link ReportRequest}s and {@link LogReport}s over Kafka, between services in separate processes. A report
 * reaches the replica that runs the inbox. If another replica asked for it, it is passed on through the database.
 */
final class ReportExchange {
    private static final Duration KEPT = Duration.ofSeconds(10);
    private static final String AT = "at";

    private final LogPositions positions;
    private final KafkaOutbox outbox;
    private final MongoCollection<Document> forOtherReplicas;
    private final Host host;
    private final Map<String, CompletableFuture<LogReport>> askedHere = new ConcurrentHashMap<>();

    /** Other services' requests for positions that this one has not reached yet. Only the inbox's thread uses it. */
    private final Map<Signal, Instant> unanswered = new LinkedHashMap<>();

    /** The reports of the current batch that nobody here waits for, by their ids. Only the inbox's thread uses it. */
    private final Map<String, LogReport> toPassOn = new LinkedHashMap<>();

    /** A report that was asked for, and may not have arrived yet. */
    interface Pending extends AutoCloseable {
        Optional<LogReport> poll();

        @Override
        default void close() {}
    }

    ReportExchange(LogPositions positions, KafkaOutbox outbox, MongoDatabase database, Host host) {
        this.positions = positions;
        this.outbox = outbox;
        this.forOtherReplicas = database.getCollection("reports");
        this.host = host;
    }

    /** Asks a service for a report. Each request has a new id, so that an older report cannot pass for its answer. */
    @SuppressWarnings("FutureReturnValueIgnored") // A lost request gets no report, which counts as lag.
    Pending ask(ServiceName service, ReportRequest request) {
        String id = UUID.randomUUID().toString();
        CompletableFuture<LogReport> report = new CompletableFuture<>();
        askedHere.put(id, report);
        // Sending to a broker that is down would block, and the caller should get a quick refusal.
        if (outbox.reachesKafka()) {
            outbox.ask(service, id, request);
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

    /** Ends a batch of signals. Answers the requests whose positions this service has reached, and drops those that have timed out. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void answer() {
        passOn();
        Instant tooOld = host.now().minus(KEPT);
        unanswered.values().removeIf(tooOld::isAfter);
        Map<ReportRequest, Optional<LogReport>> made = new HashMap<>();
        unanswered.keySet().removeIf(ask -> {
            Optional<LogReport> report = made.computeIfAbsent(requireNonNull(ask.request()), positions::report);
            report.ifPresent(ready -> outbox.answer(ask, ready));
            return report.isPresent();
        });
    }

    private void deliver(String id, LogReport report) {
        CompletableFuture<LogReport> waiting = askedHere.get(id);
        if (waiting != null) {
            waiting.complete(report);
        } else {
            toPassOn.put(id, report);
        }
    }

    /**
     * Stores a batch's reports in one write. With a write for each, callers that keep asking would outrun the inbox, which would
     * then never reach a recent watermark, and the gates would stay shut.
     */
    private void passOn() {
        if (toPassOn.isEmpty()) {
            return;
        }
        Instant now = host.now();
        List<ReplaceOneModel<Document>> writes = toPassOn.entrySet().stream()
                .map(report -> new ReplaceOneModel<>(
                        Filters.eq(report.getKey()),
                        new Document("report", EventJson.MAPPER.writeValueAsString(report.getValue()))
                                .append(AT, now.toEpochMilli()),
                        new ReplaceOptions().upsert(true)))
                .toList();
        toPassOn.clear();
        forOtherReplicas.bulkWrite(writes);
        forOtherReplicas.deleteMany(Filters.lt(AT, now.minus(KEPT).toEpochMilli()));
    }

    private Optional<LogReport> stored(String id) {
        return Optional.ofNullable(forOtherReplicas.find(Filters.eq(id)).first())
                .map(stored -> EventJson.MAPPER.readValue(stored.getString("report"), LogReport.class));
    }
}
