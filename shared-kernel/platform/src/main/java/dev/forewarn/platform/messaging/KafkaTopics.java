package dev.forewarn.platform.messaging;

import dev.forewarn.events.ServiceName;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.springframework.kafka.config.TopicBuilder;

/** Names and defines the topics: one for each service's events, and one for signals. One partition keeps the order. */
public record KafkaTopics(String prefix) {
    static final int MOST_BYTES = 16 * 1024 * 1024;

    public String eventsOf(ServiceName source) {
        return prefix + "." + source;
    }

    /** Returns the consumer group of a service's inbox. */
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

    /** Topics are not compacted: that would keep only each contract's last event, and refuse events without a key. */
    private static TopicBuilder topic(String name) {
        return TopicBuilder.name(name)
                .partitions(1)
                .config(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE);
    }
}
