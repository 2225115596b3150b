package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.log.CommitLog;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.core.KafkaTemplate;

/** Writes a service's events, as CloudEvents in binary mode, and its signals to Kafka. */
final class KafkaOutbox {
    private final ServiceName self;
    private final KafkaTopics topics;
    private final KafkaTemplate<String, String> kafka;
    private final CommitLog log;
    private final Host host;
    private volatile boolean stalled;
    private volatile boolean reachesKafka = true;

    KafkaOutbox(ServiceName self, KafkaTopics topics, KafkaTemplate<String, String> kafka, CommitLog log, Host host) {
        this.self = self;
        this.topics = topics;
        this.kafka = kafka;
        this.log = log;
        this.host = host;
    }

    /** Returns once the broker has acknowledged all. */
    void send(List<Envelope> messages) {
        CompletableFuture.allOf(
                        messages.stream().map(this::record).map(kafka::send).toArray(CompletableFuture[]::new))
                .join();
    }

    /** Returns true if the broker accepted the last signal. */
    boolean reachesKafka() {
        return reachesKafka;
    }

    void requireKafka() {
        if (!reachesKafka) {
            throw Refusal.unavailable(
                    "kafka-unavailable",
                    "Kafka is unavailable, and this needs events from the other services. Try again.");
        }
    }

    /** Stalled views may hide notices. The service then sends no watermarks, so the others shut their gates. */
    void noteStalled(boolean viewsStalled) {
        stalled = viewsStalled;
    }

    boolean stalled() {
        return stalled;
    }

    CompletableFuture<?> sendWatermark() {
        if (stalled) {
            return CompletableFuture.completedFuture(null);
        }
        // The time is taken before the head is read, so that the watermark covers all that was stored by then.
        Instant at = host.now();
        return signal(Signal.of(Signal.Kind.MARK, self, null, log.head().event(), at));
    }

    CompletableFuture<?> ask(ServiceName service, String id, ReportRequest request) {
        return signal(new Signal(Signal.Kind.ASK, self, service, 0, host.now(), id, request, null));
    }

    CompletableFuture<?> answer(Signal ask, LogReport report) {
        return signal(new Signal(Signal.Kind.REPORT, self, ask.from(), 0, host.now(), ask.id(), null, report));
    }

    CompletableFuture<?> askToResend(ServiceName source, long from) {
        return signal(Signal.of(Signal.Kind.RESEND, self, source, from, host.now()));
    }

    CompletableFuture<?> wakeOwnInbox() {
        return signal(Signal.of(Signal.Kind.WAKE, self, self, 0, host.now()));
    }

    private CompletableFuture<?> signal(Signal signal) {
        try {
            return kafka.send(record(topics.signals(), null, signal))
                    .whenComplete((sent, failure) -> reachesKafka = failure == null);
        } catch (org.springframework.kafka.KafkaException | KafkaException brokerAway) {
            reachesKafka = false;
            return CompletableFuture.failedFuture(brokerAway);
        }
    }

    private ProducerRecord<String, String> record(Envelope message) {
        String key = message.contract() == null ? null : message.contract().value();
        var record = record(topics.eventsOf(self), key, message);
        Map.of(
                        "ce_specversion",
                        "1.0",
                        "ce_id",
                        message.id(),
                        "ce_source",
                        "/forewarn/" + self,
                        "ce_type",
                        "dev.forewarn.v1." + message.type(),
                        "ce_time",
                        message.at().toString(),
                        "content-type",
                        "application/json")
                .forEach((name, value) -> record.headers().add(name, value.getBytes(StandardCharsets.UTF_8)));
        return record;
    }

    /** Always writes to partition 0: a topic that someone else created may have several, with no order between them. */
    private static ProducerRecord<String, String> record(String topic, @Nullable String key, Object value) {
        return new ProducerRecord<>(topic, 0, key, EventJson.MAPPER.writeValueAsString(value));
    }
}
