package dev.forewarn.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ReadInterceptorTest {
    private static final String TAKEN = "{'accepted': 1, 'rejected': []}";
    private static final ConsumerRecords<String, String> TWO = new ConsumerRecords<>(
            Map.of(
                    new TopicPartition("orders", 0), List.of(new ConsumerRecord<>("orders", 0, 0, "k", "v")),
                    new TopicPartition("orders", 1), List.of(new ConsumerRecord<>("orders", 1, 0, "k", "v"))),
            Map.of());

    private final ReadInterceptor<String, String> interceptor = new ReadInterceptor<>();
    private final StandIn server;

    ReadInterceptorTest() throws IOException {
        server = new StandIn();
    }

    @AfterEach
    void stop() {
        server.close();
        interceptor.close();
    }

    @Test
    void theConsumerGoesOnWhileTheServerHangsAndNoReadIsLost() {
        server.answers.put("/reads", TAKEN);
        server.gate = new CompletableFuture<>();
        configure(ReadInterceptor.INTERVAL_MS, "10");
        interceptor.onConsume(TWO);
        await().until(() -> server.requests.get() == 1);

        for (int poll = 0; poll < 10_000; poll++) {
            assertThat(interceptor.onConsume(TWO)).isSameAs(TWO);
        }
        assertThat(server.taken).isEmpty();

        server.gate.complete(null);
        await().until(() ->
                reported().mapToLong(read -> read.path("count").asLong()).sum() == 20_002);
        assertThat(server.taken).hasSize(2);
    }

    @Test
    void readsFromAnOutageAreSentLaterWithTheirOwnTime() {
        configure(ReadInterceptor.INTERVAL_MS, "10");
        interceptor.onConsume(TWO);
        Instant read = Instant.now();
        await().until(() -> server.requests.get() > 1);

        server.answers.put("/reads", TAKEN);
        await().until(() -> !server.taken.isEmpty());

        JsonNode report = reported().findFirst().orElseThrow();
        assertThat(report.path("location").asString()).isEqualTo("topic:orders");
        assertThat(report.path("consumer").asString()).isEqualTo("invoicer");
        assertThat(Instant.parse(report.path("at").asString())).isBeforeOrEqualTo(read);
    }

    @ParameterizedTest
    @CsvSource({
        "forewarn.url, not a url",
        "forewarn.url, ''",
        "forewarn.key, two words",
        "forewarn.interval.ms, 0",
        "group.id, ''"
    })
    void aWrongSettingNeverReachesTheConsumer(String name, String value) {
        configure(name, value);

        assertThat(interceptor.onConsume(TWO)).isSameAs(TWO);
        interceptor.close();
        assertThat(server.requests).hasValue(0);
    }

    private void configure(String name, String value) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                ReadInterceptor.URL, server.url().toString(), ReadInterceptor.KEY, "key", "group.id", "invoicer"));
        settings.put(name, value);
        interceptor.configure(settings);
    }

    private Stream<JsonNode> reported() {
        return server.taken.stream()
                .flatMap(body -> Transport.JSON.readTree(body).path("reads").valueStream());
    }
}
