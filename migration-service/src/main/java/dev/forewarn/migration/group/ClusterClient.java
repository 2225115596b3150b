package dev.forewarn.migration.group;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.migration.read.ReaderNames;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Asks one Kafka cluster for its consumer groups' offsets. It reads no message, and changes nothing. */
final class ClusterClient implements AutoCloseable {
    private final Map<String, Object> properties = new HashMap<>();
    private final Set<String> ownGroups;
    private @Nullable Admin admin;

    /** @param ownGroups Forewarn's own consumer groups, which do not count as readers */
    ClusterClient(Map<String, Object> given, Duration timeout, Set<String> ownGroups) {
        int millis = Math.toIntExact(timeout.toMillis());
        properties.put(AdminClientConfig.CLIENT_ID_CONFIG, "forewarn-readers");
        properties.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, millis);
        properties.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, millis);
        properties.putAll(given);
        this.ownGroups = ownGroups;
    }

    /**
     * @param positions for each topic that the cluster has, the position of each group on it
     * @param hidden the topics that the cluster refuses to describe, which may or may not exist
     */
    record Offsets(Map<String, Map<String, GroupPosition>> positions, Set<String> hidden) {}

    /**
     * @param knownGroups are asked for by name, because Kafka's list silently omits groups that we may not describe
     * @throws ClusterUnreachableException unless the answer is complete
     */
    Offsets fetchOffsets(Set<String> topics, Set<String> knownGroups) {
        try {
            Admin kafka = connected();
            Map<String, Map<String, GroupPosition>> positions = ask(kafka, topics, knownGroups);
            List<String> unlisted = topics.stream()
                    .filter(topic -> !positions.containsKey(topic))
                    .toList();
            return new Offsets(positions, hiddenAmong(kafka, unlisted));
        } catch (ExecutionException | KafkaException e) {
            // An open client would keep reconnecting, and fill the log.
            close();
            throw new ClusterUnreachableException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while asking Kafka", e);
        }
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
    }

    private synchronized Admin connected() {
        if (admin == null) {
            admin = Admin.create(properties);
        }
        return admin;
    }

    private static Set<String> hiddenAmong(Admin kafka, List<String> unlisted)
            throws ExecutionException, InterruptedException {
        Set<String> hidden = new HashSet<>();
        for (var topic : kafka.describeTopics(unlisted).topicNameValues().entrySet()) {
            try {
                topic.getValue().get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof TopicAuthorizationException) {
                    hidden.add(topic.getKey());
                } else if (!(e.getCause() instanceof UnknownTopicOrPartitionException
                        || e.getCause() instanceof InvalidTopicException)) {
                    throw e;
                }
            }
        }
        return hidden;
    }

    private Map<String, Map<String, GroupPosition>> ask(Admin kafka, Set<String> topics, Set<String> knownGroups)
            throws ExecutionException, InterruptedException {
        Map<String, Map<String, GroupPosition>> positions = new HashMap<>();
        kafka.listTopics().names().get().stream()
                .filter(topics::contains)
                .forEach(topic -> positions.put(topic, new HashMap<>()));
        Map<String, Map<TopicPartition, Long>> committed =
                positions.isEmpty() ? Map.of() : committedOn(kafka, positions.keySet(), knownGroups);
        Map<TopicPartition, OffsetSpec> read = new HashMap<>();
        committed.values().forEach(offsets -> offsets.keySet().forEach(one -> read.put(one, OffsetSpec.latest())));
        Map<TopicPartition, ListOffsetsResultInfo> ends =
                read.isEmpty() ? Map.of() : kafka.listOffsets(read).all().get();

        committed.forEach((group, offsets) -> offsets.forEach((partition, offset) -> {
            long lag = Math.max(0, requireNonNull(ends.get(partition)).offset() - offset);
            requireNonNull(positions.get(partition.topic()))
                    .merge(
                            ReaderNames.fitted(group),
                            new GroupPosition(Map.of(partition.partition(), offset), lag),
                            GroupPosition::plus);
        }));
        return positions;
    }

    private Map<String, Map<TopicPartition, Long>> committedOn(Admin kafka, Set<String> topics, Set<String> knownGroups)
            throws ExecutionException, InterruptedException {
        Map<String, ListConsumerGroupOffsetsSpec> groups = new HashMap<>();
        knownGroups.forEach(group -> groups.put(group, new ListConsumerGroupOffsetsSpec()));
        for (GroupListing group : kafka.listGroups().all().get()) {
            // A share group commits no offsets.
            if (ownGroups.contains(group.groupId())
                    || group.groupId().startsWith(ConsumerId.GUARD_GROUPS)
                    || group.type().equals(Optional.of(GroupType.SHARE))) {
                groups.remove(group.groupId());
            } else {
                groups.put(group.groupId(), new ListConsumerGroupOffsetsSpec());
            }
        }
        Map<String, Map<TopicPartition, Long>> committed = new HashMap<>();
        if (!groups.isEmpty()) {
            kafka.listConsumerGroupOffsets(groups)
                    .all()
                    .get()
                    .forEach((group, offsets) -> offsets.forEach((partition, offset) -> {
                        if (offset != null && topics.contains(partition.topic())) {
                            committed
                                    .computeIfAbsent(group, key -> new HashMap<>())
                                    .put(partition, offset.offset());
                        }
                    }));
        }
        return committed;
    }
}
