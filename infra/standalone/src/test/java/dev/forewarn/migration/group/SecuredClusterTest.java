package dev.forewarn.migration.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forewarn.events.ServiceName;
import dev.forewarn.migration.read.ReadIntake;
import dev.forewarn.migration.readership.Locations;
import dev.forewarn.standalone.Orders;
import dev.forewarn.standalone.Reply;
import dev.forewarn.standalone.TestKafka;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** A second cluster, behind SASL and TLS. Each poll is made by a source that has just started, as after a restart. */
class SecuredClusterTest {
    private final Orders orders = new Orders();
    private final String topic = orders.id + ".v1";

    @AfterEach
    void forgetTheSource() {
        TestSite.ADMIN.delete("/readers/sources/kafka-secured").expect(204);
    }

    @Test
    void retiringAsksForAReasonWheneverTheClusterCannotBeWatched(@TempDir Path folder) throws Exception {
        String deprecation = orders.deprecate("");
        TestSite.advanceDays(14);
        KafkaSettings right;
        try (SecuredBroker broker = new SecuredBroker(folder)) {
            right = settings(broker, SecuredBroker.PASSWORD, "PT30S");
            TestKafka kafka = new TestKafka(right.clusters().get("secured").clientProperties());
            kafka.topic(topic, 5);

            assertThatThrownBy(() -> poll(settings(broker, "wrong-horse", "PT30S")))
                    .hasMessageContaining("Authentication failed")
                    .hasMessageNotContaining("horse");
            assertThatThrownBy(() -> poll(settings(broker, "stray\" quote-horse \"", "PT30S")))
                    .hasMessageContaining("sasl.jaas.config")
                    .hasMessageNotContaining("horse")
                    .hasNoCause();
            assertThat(right.toString()).doesNotContain("horse");
            assertThat(orders.owner.get(deprecation).each("/blockers", "message"))
                    .singleElement()
                    .asString()
                    .contains("'kafka-secured' has never reported");

            poll(right);
            assertThat(orders.owner.get(deprecation).blockers()).isEmpty();
            eachMoveIsCountedOnce(kafka, right, deprecation);
            whatIsHiddenTakesAReasonAndIsNotReadWhenItIsBack(kafka, right, deprecation);
            right = settings(broker, SecuredBroker.PASSWORD, "PT0.2S");
        }

        KafkaSettings stopped = right;
        TestSite.advance(Duration.ofMinutes(10));
        assertThatThrownBy(() -> poll(stopped)).isInstanceOf(ClusterUnreachableException.class);
        Reply refused = orders.owner.post(deprecation + "/retire").expect(409);
        assertThat(refused.blockers()).containsExactly("null SOURCE_STALE");
        assertThat(refused.at("/detail")).contains("'kafka-secured' has not reported since");
        orders.owner
                .post(deprecation + "/retire", "{'reason': 'the cluster is gone'}")
                .expect(200);
        assertThat(orders.majors()).containsExactly("1 RETIRED");

        Orders later = new Orders();
        String announced = later.deprecate("");
        assertThatThrownBy(() -> poll(stopped, later)).isInstanceOf(ClusterUnreachableException.class);
        assertThat(later.owner.get(announced).blockers()).contains("null SOURCE_STALE");
        assertThat(later.owner.get("/readers?contract=" + later.id).each("/sources", "name", "stale"))
                .contains("kafka-secured true");
    }

    private void eachMoveIsCountedOnce(TestKafka kafka, KafkaSettings settings, String deprecation) {
        kafka.consume("secret-agent", topic, 1);
        poll(settings);
        kafka.consume("secret-agent", topic, 3);
        poll(settings);
        Instant read = TestSite.now();
        TestSite.advance(Duration.ofMinutes(1));
        poll(settings);

        assertThat(orders.owner.get(deprecation).each("/remaining", "consumer", "lastSeen"))
                .containsExactly("secret-agent " + read);
        assertThat(orders.owner.get(deprecation + "/progress").each("/reads", "reads"))
                .containsExactly("4");
        LastOffsetsStore memories = TestSite.bean(ServiceName.MIGRATION, LastOffsetsStore.class);
        LastOffsets stored = memories.of("secured", List.of(topic)).get(topic);
        assertThat(memories.replace("secured", topic, stored))
                .as("a replica that is a step behind")
                .isFalse();
        assertThat(memories.replace("secured", topic, LastOffsets.BLANK.withoutReportedMoves()))
                .isFalse();

        orders.owner
                .post(
                        "/readers/dismissals",
                        "{'contract': '%s', 'consumer': 'secret-agent', 'reason': 'a trial'}",
                        orders.id)
                .expect(204);
    }

    private void whatIsHiddenTakesAReasonAndIsNotReadWhenItIsBack(
            TestKafka kafka, KafkaSettings settings, String deprecation) {
        TestSite.advance(Duration.ofMinutes(1));
        kafka.hiding(ResourceType.TOPIC, topic, () -> {
            poll(settings);
            assertThat(orders.owner.get(deprecation).blockers()).containsExactly("null SOURCE_STALE");
            assertThat(orders.owner.get("/readers?contract=" + orders.id).each("/sources", "name", "stale"))
                    .contains("kafka-secured true");
            assertThat(TestSite.ADMIN.get("/readers/sources").each("/items", "name", "stale"))
                    .contains("kafka-secured false");
        });
        kafka.hiding(
                ResourceType.GROUP,
                "secret-agent",
                () -> assertThatThrownBy(() -> poll(settings)).isInstanceOf(ClusterUnreachableException.class));
        poll(settings);

        assertThat(orders.owner.get(deprecation).blockers()).isEmpty();
        assertThat(orders.readers(1)).isEmpty();
    }

    private static KafkaSettings settings(SecuredBroker broker, String password, String timeout) {
        Map<String, String> given = new HashMap<>();
        given.put("kafka.timeout", timeout);
        given.put("kafka.clusters.secured.servers", broker.servers());
        broker.clientProperties(password)
                .forEach((name, value) -> given.put("kafka.clusters.secured.properties." + name, value));
        return new Binder(new MapConfigurationPropertySource(given)).bindOrCreate("kafka", KafkaSettings.class);
    }

    private void poll(KafkaSettings settings) {
        poll(settings, orders);
    }

    private static void poll(KafkaSettings settings, Orders only) {
        try (ClusterSource source = new ClusterSource(
                "secured",
                new ClusterClient(settings.clusters().get("secured").clientProperties(), settings.timeout(), Set.of()),
                settings,
                TestSite.bean(ServiceName.MIGRATION, LastOffsetsStore.class),
                TestSite.bean(ServiceName.MIGRATION, ReadIntake.class),
                TestSite.bean(ServiceName.MIGRATION, Clock.class))) {
            source.poll(TestSite.bean(ServiceName.MIGRATION, Locations.class).ofKind("topic").stream()
                    .filter(place -> place.contract().value().equals(only.id))
                    .toList());
        }
    }
}
