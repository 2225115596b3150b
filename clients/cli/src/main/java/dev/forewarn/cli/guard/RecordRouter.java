package dev.forewarn.cli.guard;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.quality.Severity;
import dev.forewarn.engine.quality.Verdict;
import dev.forewarn.engine.quality.Violation;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** Writes each record where its verdict sends it, with its key and value unchanged. */
final class RecordRouter {

    private static final String OURS = "forewarn.guard.";
    private static final String MAKE_ROOM =
            " (raise that topic's max.message.bytes, or set the input's compression.type in --kafka-config)";
    private static final int MOST_REASONS = 20;
    private static final int LONGEST_REASON = 500;

    private final Producer<byte[], byte[]> producer;
    private final GuardTopics topics;
    private final boolean samePartitions;
    private final AtomicReference<@Nullable KafkaException> failure = new AtomicReference<>();

    RecordRouter(Producer<byte[], byte[]> producer, GuardTopics topics, boolean samePartitions) {
        this.producer = producer;
        this.topics = topics;
        this.samePartitions = samePartitions;
    }

    void write(ConsumerRecord<byte[], byte[]> record, Verdict verdict, RecordValidator rules) {
        if (verdict.rejected()) {
            // Under its old timestamp, retention could delete a dead letter before anyone had seen it.
            send(
                    record,
                    new ProducerRecord<>(
                            topics.deadLetter(),
                            null,
                            null,
                            record.key(),
                            record.value(),
                            headersOf(record, verdict, rules)));
        } else if (topics.forward() != null) {
            send(
                    record,
                    new ProducerRecord<>(
                            topics.forward(),
                            samePartitions ? record.partition() : null,
                            record.timestamp() < 0 ? null : record.timestamp(),
                            record.key(),
                            record.value(),
                            record.headers()));
        }
    }

    /** Returns once Kafka has all that was written, and throws if it refused any. */
    void flush() {
        producer.flush();
        requireNoFailure();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void send(ConsumerRecord<?, ?> origin, ProducerRecord<byte[], byte[]> record) {
        requireNoFailure();
        producer.send(record, (written, refusal) -> {
            if (refusal != null) {
                String what = "%s did not take the record at offset %d of %s-%d"
                        .formatted(record.topic(), origin.offset(), origin.topic(), origin.partition());
                boolean large =
                        refusal instanceof RecordTooLargeException || refusal instanceof RecordBatchTooLargeException;
                failure.compareAndSet(null, new KafkaException(large ? what + MAKE_ROOM : what, refusal));
            }
        });
    }

    private void requireNoFailure() {
        KafkaException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    /** Adds the reasons for a rejection to a record's headers. A replayed dead letter loses its old reasons. */
    private static Headers headersOf(ConsumerRecord<?, ?> record, Verdict verdict, RecordValidator rules) {
        Headers headers = new RecordHeaders();
        for (Header header : record.headers()) {
            if (!header.key().startsWith(OURS)) {
                headers.add(header);
            }
        }
        add(headers, "contract", rules.contract());
        add(headers, "version", rules.version());
        add(headers, "topic", record.topic());
        add(headers, "partition", record.partition());
        add(headers, "offset", record.offset());
        add(headers, "timestamp", record.timestamp());
        verdict.violations().stream()
                .filter(violation -> violation.severity() == Severity.CRITICAL)
                .limit(MOST_REASONS)
                .forEach(violation -> add(headers, "reason", reason(violation)));
        return headers;
    }

    private static String reason(Violation violation) {
        return RecordValidator.shortened(
                requireNonNullElse(RecordValidator.fieldOf(violation), "The record") + " " + violation.message()
                        + (violation.found() == null ? "" : "; found: " + violation.found()),
                LONGEST_REASON);
    }

    private static void add(Headers headers, String name, Object value) {
        headers.add(OURS + name, value.toString().getBytes(StandardCharsets.UTF_8));
    }
}
