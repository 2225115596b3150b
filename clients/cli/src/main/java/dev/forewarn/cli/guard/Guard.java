package dev.forewarn.cli.guard;

import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.engine.quality.Verdict;
import dev.forewarn.events.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The guard's loop: it reads a batch, validates it, writes it on, and only then commits. After a crash, a record may be
 * written again, and is never lost. It holds no record between polls, so it is safe to rebalance at any time.
 */
final class Guard {

    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofSeconds(2);

    private final Consumer<byte[], byte[]> consumer;
    private final WriterSchemas schemas;
    private final RecordRouter router;
    private final ObservationReporter reporter;
    private final OutageLog outages;
    private final RecordCounts total = new RecordCounts();
    private boolean joined;
    private volatile boolean stopping;

    Guard(
            Consumer<byte[], byte[]> consumer,
            WriterSchemas schemas,
            RecordRouter router,
            ObservationReporter reporter,
            ResponsePrinter printer) {
        this.consumer = consumer;
        this.schemas = schemas;
        this.router = router;
        this.reporter = reporter;
        this.outages = new OutageLog(printer);
    }

    /** @param toPresentEnd whether to return once its partitions are read as far as they reach now */
    RecordCounts run(String topic, boolean toPresentEnd) {
        Map<TopicPartition, Long> ends = toPresentEnd
                ? consumer.endOffsets(consumer.partitionsFor(topic).stream()
                        .map(partition -> new TopicPartition(topic, partition.partition()))
                        .toList())
                : Map.of();
        consumer.subscribe(List.of(topic), new Membership());
        while (!stopping && !(toPresentEnd && reached(ends))) {
            ConsumerRecords<byte[], byte[]> batch = consumer.poll(POLL);
            try {
                if (!batch.isEmpty()) {
                    sort(batch);
                }
            } catch (RegistryUnreachableException away) {
                if (toPresentEnd) {
                    throw away;
                }
                outages.note("registry", "Records wait for their schema: " + away.getMessage());
                batch.partitions()
                        .forEach(partition -> consumer.seek(
                                partition, batch.records(partition).get(0).offset()));
                LockSupport.parkNanos(BETWEEN_ATTEMPTS.toNanos());
            }
        }
        return total;
    }

    /** Lets {@link #run} return after the batch at hand. Any thread may call it. */
    void stop() {
        stopping = true;
    }

    private void sort(ConsumerRecords<byte[], byte[]> batch) {
        RecordValidator rules = reporter.rules();
        Instant now = Instant.now();
        Deque<Verdict> verdicts = judge(batch, rules, now);
        if (verdicts.stream().anyMatch(Verdict::rejected)
                && !reporter.rulesToRejectBy().version().equals(rules.version())) {
            sort(batch);
            return;
        }
        outages.over("registry", "The schema registry answers again.");
        RecordCounts counts = new RecordCounts();
        for (ConsumerRecord<byte[], byte[]> record : batch) {
            Verdict verdict = verdicts.remove();
            router.write(record, verdict, rules);
            counts.add(verdict, eventTimeOf(record, verdict, rules, now));
        }
        router.flush();
        total.add(counts);
        reporter.add(counts);
        commit();
    }

    /** Validates all records before any is written, so that a batch which must wait for a schema is written once. */
    private Deque<Verdict> judge(ConsumerRecords<byte[], byte[]> batch, RecordValidator rules, Instant now) {
        Deque<Verdict> verdicts = new ArrayDeque<>(batch.count());
        batch.forEach(record -> verdicts.add(rules.judge(record, schemas, now)));
        return verdicts;
    }

    /** Returns a record's event time. A tombstone has none if times come from a field, as the two do not compare. */
    private static @Nullable Instant eventTimeOf(
            ConsumerRecord<?, ?> record, Verdict verdict, RecordValidator rules, Instant now) {
        Instant own = verdict.eventTime();
        if (own != null && !own.isAfter(now)) {
            return own;
        }
        return record.value() == null && rules.timeField() != null ? null : RecordValidator.writtenAt(record, now);
    }

    private void commit() {
        try {
            consumer.commitSync();
            outages.over("commit", "Offsets are committed again.");
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            outages.note("commit", "Offsets could not be committed, so some records may be written twice.");
        }
    }

    private boolean reached(Map<TopicPartition, Long> ends) {
        return joined
                && consumer.assignment().stream()
                        .allMatch(partition -> consumer.position(partition) >= ends.getOrDefault(partition, 0L));
    }

    private final class Membership implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            joined = false;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            joined = true;
            outages.tell("This guard has " + Wording.count(consumer.assignment().size(), "partition") + ".");
            // A group that starts at the latest offsets would, without a commit, start later still after a crash.
            consumer.assignment().forEach(consumer::position);
            commit();
        }
    }
}
