package dev.forewarn.platform.messaging;

import dev.forewarn.events.ServiceName;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.springframework.kafka.config.TopicBuilder;

/** One topic for each service's events, and one for signals. Each has one partition, so it keeps its log's order. */
public record KafkaTopics(String prefix) {
    static final int MOST_BYTES = 16 * 1024 * 1024;

    public String eventsOf(ServiceName source) {
        return prefix + "." + source;
    }

    /** The consumer group in which a service hears the others. */
    public String inboxGroupOf(ServiceName source) {
        return eventsOf(source) + ".inbox";
    }

    String signals() {
        return prefix + ".signals";
    }

    NewTopic[] all() {
        NewTopic signals = topic(signals())
                .config(TopicConfig.RETENTION_MS_CONFIG, "600000")
                .config(TopicConfig.SEGMENT_MS_CONFIG, "600000")
                .build();
        Stream<NewTopic> events = Arrays.stream(ServiceName.values())
                .map(source -> topic(eventsOf(source))
                        .config(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(MOST_BYTES))
                        .build());
        return Stream.concat(Stream.of(signals), events).toArray(NewTopic[]::new);
    }

    /** Compaction would keep only the last event of each contract, and refuse those that have none. */
    private static TopicBuilder topic(String name) {
        return TopicBuilder.name(name)
                .partitions(1)
                .config(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE);
    }
}
