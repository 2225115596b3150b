package dev.forewarn.simulation.world;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.support.SendResult;

/** Kafka: topics of one partition, each in its order, with no order between them. */
final class SimulatedKafka extends KafkaTemplate<String, String> {
    private final Map<String, List<ConsumerRecord<String, String>>> topics = new HashMap<>();

    SimulatedKafka() {
        super(() -> {
            throw new AssertionError("The simulation has no real producer");
        });
    }

    List<ConsumerRecord<String, String>> records(String topic) {
        return topics.computeIfAbsent(topic, name -> new ArrayList<>());
    }

    void loseAll() {
        topics.values().forEach(List::clear);
    }

    @Override
    public CompletableFuture<SendResult<String, String>> send(ProducerRecord<String, String> sent) {
        List<ConsumerRecord<String, String>> records = records(sent.topic());
        records.add(new ConsumerRecord<>(sent.topic(), 0, records.size(), sent.key(), sent.value()));
        return CompletableFuture.completedFuture(null);
    }
}
