package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.Source;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.kafka.core.KafkaAdmin;

/** Plain Kafka clients, which know nothing of Forewarn. Each topic has one partition. */
public record TestKafka(Map<String, Object> properties) {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** The broker of the shared site, which the site watches. */
    public static TestKafka own() {
        return new TestKafka(TestSite.bean(Source.MIGRATION, KafkaAdmin.class).getConfigurationProperties());
    }

    public TestKafka with(Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(properties);
        all.putAll(more);
        return new TestKafka(all);
    }

    public String topic(String name, int messages) {
        admin(admin ->
                admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all());
        try (var producer = new KafkaProducer<>(properties, new StringSerializer(), new StringSerializer())) {
            IntStream.range(0, messages).forEach(number -> producer.send(new ProducerRecord<>(name, "m" + number)));
        }
        return name;
    }

    /** Joins a group, reads this many messages, commits and leaves. */
    public void consume(String group, String topic, int messages) {
        TestKafka member = with(Map.of(
                "group.id", group, "auto.offset.reset", "earliest", "max.poll.records", 1, "fetch.max.wait.ms", 10));
        try (var consumer =
                new KafkaConsumer<>(member.properties, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            for (int read = 0; read < messages; read++) {
                assertThat(consumer.poll(PATIENCE)).hasSize(1);
            }
            consumer.commitSync();
        }
    }

    public void setOffset(String group, String topic, long offset) {
        admin(admin -> admin.alterConsumerGroupOffsets(
                        group, Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(offset)))
                .all());
    }

    public void delete(String topic) {
        admin(admin -> admin.deleteTopics(List.of(topic)).all());
    }

    private void admin(Function<Admin, KafkaFuture<Void>> call) {
        try (Admin admin = Admin.create(properties)) {
            call.apply(admin).toCompletionStage().toCompletableFuture().join();
        }
    }
}
