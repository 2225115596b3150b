package dev.forewarn.cli.guard;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ResponsePrinter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * The topics that a guard reads and writes.
 *
 * @param forward null if good records are not forwarded
 */
record GuardTopics(String input, @Nullable String forward, String deadLetter) {

    private static final int ROOM_FOR_REASONS = 64 << 10;

    GuardTopics {
        for (String topic :
                Stream.of(input, forward, deadLetter).filter(Objects::nonNull).toList()) {
            if (!topic.matches("(?!\\.\\.?$)[\\w.-]{1,249}")) {
                throw CommandFailure.wrongInput(ResponsePrinter.oneLine(
                        "'" + topic + "' cannot name a topic. Use up to 249 ASCII letters, digits, '.', '_' and '-'."));
            }
        }
        if (input.equals(forward) || input.equals(deadLetter) || deadLetter.equals(forward)) {
            throw CommandFailure.wrongInput("--topic, --forward and --dead-letter must be three different topics.");
        }
    }

    /** Creates the missing output topics like the input. Returns true if a forwarded record can keep its partition. */
    boolean prepare(Admin kafka, ResponsePrinter printer) {
        int partitions = partitionsOf(kafka, input)
                .orElseThrow(() -> CommandFailure.wrongInput("Kafka has no topic '" + input + "'."));
        ensure(kafka, deadLetter, partitions, printer);
        return forward != null && ensure(kafka, forward, partitions, printer) == partitions;
    }

    private int ensure(Admin kafka, String topic, int partitions, ResponsePrinter printer) {
        OptionalInt existing = partitionsOf(kafka, topic);
        if (existing.isEmpty()) {
            try {
                await(kafka.createTopics(List.of(new NewTopic(topic, Optional.of(partitions), Optional.empty())
                                .configs(settingsOf(kafka, topic))))
                        .all());
                printer.remark("Created the topic " + topic + ".");
            } catch (TopicExistsException byAnotherGuard) {
                return partitionsOf(kafka, topic).orElse(partitions);
            }
        }
        return existing.orElse(partitions);
    }

    /** Outputs get room for added headers and weaker compression than the input's. Dead letters are never compacted. */
    private Map<String, String> settingsOf(Admin kafka, String topic) {
        ConfigResource source = new ConfigResource(ConfigResource.Type.TOPIC, input);
        Config config = requireNonNull(
                await(kafka.describeConfigs(List.of(source)).all()).get(source));
        Map<String, String> settings = new HashMap<>();
        long largest =
                Long.parseLong(config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG).value());
        settings.put(
                TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                Long.toString(Math.min(Integer.MAX_VALUE, 2 * largest + ROOM_FOR_REASONS)));
        if (topic.equals(forward)) {
            Stream.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.RETENTION_MS_CONFIG)
                    .forEach(name -> settings.put(name, config.get(name).value()));
        } else {
            settings.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE);
        }
        return settings;
    }

    private static OptionalInt partitionsOf(Admin kafka, String topic) {
        try {
            return OptionalInt.of(
                    requireNonNull(await(kafka.describeTopics(List.of(topic)).allTopicNames())
                                    .get(topic))
                            .partitions()
                            .size());
        } catch (UnknownTopicOrPartitionException e) {
            return OptionalInt.empty();
        }
    }

    private static <T> T await(KafkaFuture<T> answer) {
        try {
            return answer.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : e;
        }
    }
}
