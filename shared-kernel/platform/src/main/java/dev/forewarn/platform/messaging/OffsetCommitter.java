package dev.forewarn.platform.messaging;

import dev.forewarn.platform.host.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.BatchConsumerAwareMessageListener;

/**
 * Commits the inbox's offsets now and then. They only save reading: what was handled is in the database.
 *
 * <p>Spring would commit each with its leader epoch. If such a commit reaches a broker that has lost its data, the group
 * reads nothing more of that topic until the new epochs have caught up with the old.
 */
final class OffsetCommitter implements BatchConsumerAwareMessageListener<String, String> {
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final InboxListener inbox;
    private final Host host;
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();
    private Instant nextCommit = Instant.MIN;

    OffsetCommitter(InboxListener inbox, Host host) {
        this.inbox = inbox;
        this.host = host;
    }

    @Override
    public void onMessage(List<ConsumerRecord<String, String>> records, @Nullable Consumer<?, ?> consumer) {
        inbox.receive(records);
        records.forEach(record -> uncommitted.put(
                new TopicPartition(record.topic(), record.partition()), new OffsetAndMetadata(record.offset() + 1)));
        if (consumer != null && nextCommit.isBefore(host.now())) {
            consumer.commitAsync(Map.copyOf(uncommitted), (offsets, harmlessFailure) -> {});
            uncommitted.clear();
            nextCommit = host.now().plus(INTERVAL);
        }
    }
}
