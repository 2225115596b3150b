package dev.forewarn.cli.guard;

import dev.forewarn.cli.frame.Screen;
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
 * Reads, judges, writes, and only then commits. Wherever it is killed, a record is written again, and never lost. Between
 * two polls it holds no record, so its partitions can go to another member at any time.
 */
final class Guard {

    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofSeconds(2);

    private final Consumer<byte[], byte[]> consumer;
    private final WriterSchemas schemas;
    private final Outlets outlets;
    private final Reporter reporter;
    private final Troubles troubles;
    private final Counts total = new Counts();
    private boolean joined;
    private volatile boolean stopping;

    Guard(Consumer<byte[], byte[]> consumer, WriterSchemas schemas, Outlets outlets, Reporter reporter, Screen screen) {
        this.consumer = consumer;
        this.schemas = schemas;
        this.outlets = outlets;
        this.reporter = reporter;
        this.troubles = new Troubles(screen);
    }

    /** @param toPresentEnd whether to return once its partitions are read as far as they reach now */
    Counts run(String topic, boolean toPresentEnd) {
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
            } catch (RegistryAwayException away) {
                if (toPresentEnd) {
                    throw away;
                }
                troubles.note("registry", "Records wait for their schema: " + away.getMessage());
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
        Rules rules = reporter.rules();
        Instant now = Instant.now();
        Deque<Verdict> verdicts = judge(batch, rules, now);
        if (verdicts.stream().anyMatch(Verdict::rejected)
                && !reporter.rulesToRejectBy().version().equals(rules.version())) {
            sort(batch);
            return;
        }
        troubles.over("registry", "The schema registry answers again.");
        Counts counts = new Counts();
        for (ConsumerRecord<byte[], byte[]> record : batch) {
            Verdict verdict = verdicts.remove();
            outlets.write(record, verdict, rules);
            counts.add(verdict, eventTimeOf(record, verdict, rules, now));
        }
        outlets.flush();
        total.add(counts);
        reporter.add(counts);
        commit();
    }

    /** All are judged before any is written, so that a batch that must wait for a schema is written once. */
    private Deque<Verdict> judge(ConsumerRecords<byte[], byte[]> batch, Rules rules, Instant now) {
        Deque<Verdict> verdicts = new ArrayDeque<>(batch.count());
        batch.forEach(record -> verdicts.add(rules.judge(record, schemas, now)));
        return verdicts;
    }

    /** None for a tombstone, whose timestamp is not comparable with the times in a field. */
    private static @Nullable Instant eventTimeOf(
            ConsumerRecord<?, ?> record, Verdict verdict, Rules rules, Instant now) {
        Instant own = verdict.eventTime();
        if (own != null && !own.isAfter(now)) {
            return own;
        }
        return record.value() == null && rules.timeField() != null ? null : Rules.writtenAt(record, now);
    }

    private void commit() {
        try {
            consumer.commitSync();
            troubles.over("commit", "Offsets are committed again.");
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException e) {
            troubles.note("commit", "Offsets could not be committed, so some records may be written twice.");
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
            troubles.tell(
                    "This guard has " + Wording.count(consumer.assignment().size(), "partition") + ".");
            // A group that starts at the latest offsets would, without a commit, start later still after a crash.
            consumer.assignment().forEach(consumer::position);
            commit();
        }
    }
}
