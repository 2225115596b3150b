package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.forewarn.events.ServiceName;
import dev.forewarn.migration.group.SecuredBroker;
import dev.forewarn.platform.access.Authenticator;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.Lifecycle;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;

/** Takes the engines away from a running site, and then stops it in the middle of a request. */
@EnabledIfSystemProperty(named = "forewarn.test.mongodb", matches = ".+")
class OutageDrill {
    private static final String REGISTRY_TOPIC = "forewarn.registry";
    private static final int PARTITIONS = 7;

    private final List<String> acknowledged = new ArrayList<>();

    @TempDir
    private Path folder;

    @Test
    void callersAreToldToComeBackAndNothingIsLost() throws Exception {
        URI mongod = URI.create(System.getProperty("forewarn.test.mongodb"));
        try (SecuredBroker kafka = new SecuredBroker(folder);
                Cable cable = new Cable(mongod.getPort());
                DrillSite site = DrillSite.start(
                        folder,
                        DrillSite.engines("mongodb://127.0.0.1:" + cable.port() + "/?directConnection=true", kafka))) {
            Key team = site.populate();
            withoutTheDatabase(site, team, cable);
            withoutKafkaAndThenItsData(site, team, kafka);
            TestKafka client = new TestKafka(site.site()
                    .hosted()
                    .service(ServiceName.REGISTRY)
                    .getBean(KafkaAdmin.class)
                    .getConfigurationProperties());
            assertThat(client.producerIds(REGISTRY_TOPIC))
                    .as("ids that the emptied broker would give to others too")
                    .isEmpty();
            withoutTheRightToRead(site, team, client);
            withoutOneTopic(site, team, client);
            withATopicThatSomeoneElseMade(site, team, client);
            stoppingLetsARequestFinish(site, team);
        }
    }

    private void withoutTheDatabase(DrillSite site, Key team, Cable cable) throws IOException {
        site.assertWhole(acknowledged);
        Authenticator keys = site.site().hosted().service(ServiceName.REGISTRY).getBean(Authenticator.class);
        keys.identify(team.secret());
        cable.pull();

        await().atMost(DrillSite.PATIENCE)
                .untilAsserted(() -> team.get("/whoami").refused(503, "database-unavailable"));
        for (Reply reply : List.of(team.get("/notices"), team.get("/claims"), site.subscribe(team, "refused"))) {
            assertThat(reply.refused(503, "database-unavailable").header("Retry-After"))
                    .isEqualTo("2");
        }
        assertThat(keys.identify(team.secret()))
                .as("a known key, for what is served from memory")
                .isPresent();
        assertThat(team.get("//actuator/health").expect(503).at("/status")).isEqualTo("DOWN");
        assertThat(team.get("//actuator/prometheus").body())
                .contains(
                        "forewarn_database_reached{service=\"migration\"} 0.0",
                        "forewarn_relay_lag{service=\"registry\"} NaN");

        cable.plugIn();
        await().atMost(DrillSite.PATIENCE)
                .untilAsserted(() -> site.subscribe(team, "after-mongodb").expect(200));
        acknowledged.add("after-mongodb");
        await().atMost(DrillSite.PATIENCE)
                .untilAsserted(() -> site.admin().post("/audit/verifications").expect(200));
        site.assertWhole(acknowledged);
    }

    private void withoutKafkaAndThenItsData(DrillSite site, Key team, SecuredBroker kafka) throws Exception {
        HostedServices hosted = site.site().hosted();
        Lifecycle inbox = hosted.service(ServiceName.NOTIFICATION).getBean(KafkaMessageListenerContainer.class);
        inbox.stop();
        site.subscribe(team, "only-in-kafka").expect(200);
        await().atMost(DrillSite.PATIENCE)
                .until(() -> team.get("//actuator/prometheus")
                        .body()
                        .contains("forewarn_relay_lag{service=\"registry\"} 0.0"));
        kafka.close();
        inbox.start();

        site.subscribe(team, "without-kafka").expect(200);
        acknowledged.addAll(List.of("only-in-kafka", "without-kafka"));
        String publish = site.proposal() + "/publish";
        await().atMost(DrillSite.PATIENCE)
                .untilAsserted(() -> assertThat(team.post(publish)
                                .refused(503, "kafka-unavailable")
                                .header("Retry-After"))
                        .isEqualTo("2"));
        assertThat(team.get("//actuator/health").expect(200).at("/status")).isEqualTo("DEGRADED");
        assertThat(team.get("//actuator/prometheus").body())
                .doesNotContain("forewarn_relay_lag{service=\"registry\"} 0.0");

        kafka.startEmpty();
        site.assertWhole(acknowledged);
        team.post(publish).refused(409, "gate-closed");
    }

    private void withoutTheRightToRead(DrillSite site, Key team, TestKafka kafka) {
        KafkaMessageListenerContainer<?, ?> inbox =
                site.site().hosted().service(ServiceName.NOTIFICATION).getBean(KafkaMessageListenerContainer.class);
        kafka.hiding(
                ResourceType.GROUP,
                inbox.getGroupId(),
                () -> await().atMost(DrillSite.PATIENCE).until(() -> !inbox.isRunning()));
        requireWholeAfterSubscribing(site, team, "after-the-refusal");
    }

    private void withoutOneTopic(DrillSite site, Key team, TestKafka kafka) {
        kafka.delete(REGISTRY_TOPIC);
        requireWholeAfterSubscribing(site, team, "after-the-deletion");
    }

    /** As a broker does that makes topics on first use. */
    private void withATopicThatSomeoneElseMade(DrillSite site, Key team, TestKafka kafka) {
        kafka.reshape(REGISTRY_TOPIC, PARTITIONS, Map.of("max.message.bytes", "100", "cleanup.policy", "compact"));
        requireWholeAfterSubscribing(site, team, "after-the-reshaping");
        assertThat(kafka.lengths(REGISTRY_TOPIC, PARTITIONS).subList(1, PARTITIONS))
                .containsOnly(0L);
        assertThat(kafka.setting(REGISTRY_TOPIC, "cleanup.policy")).isEqualTo("delete");
    }

    private void requireWholeAfterSubscribing(DrillSite site, Key team, String consumer) {
        site.subscribe(team, consumer).expect(200);
        acknowledged.add(consumer);
        site.assertWhole(acknowledged);
    }

    private static void stoppingLetsARequestFinish(DrillSite site, Key team) throws IOException {
        String body = "{\"pattern\": \"late\"}";
        try (Socket slow =
                new Socket(InetAddress.getLoopbackAddress(), team.site().getPort())) {
            PrintWriter out = new PrintWriter(slow.getOutputStream(), false, StandardCharsets.UTF_8);
            BufferedReader in =
                    new BufferedReader(new InputStreamReader(slow.getInputStream(), StandardCharsets.UTF_8));
            out.printf(
                            "POST /api/v1/claims HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n",
                            team.secret(), body.length())
                    .flush();
            assertThat(in.readLine()).startsWith("HTTP/1.1 100");
            in.readLine();

            CompletableFuture<Void> stopped = CompletableFuture.runAsync(site::close);
            await().untilAsserted(() -> assertThat(
                            team.get("/whoami").refused(503, "stopping").header("Retry-After"))
                    .isEqualTo("2"));
            out.append(body).flush();

            assertThat(in.readLine()).startsWith("HTTP/1.1 201");
            stopped.join();
        }
    }
}
