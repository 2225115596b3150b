package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.bean;
import static dev.forewarn.standalone.TestSite.now;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.view.RealTimeWait;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;

/** Lag may delay, and must never allow. */
class OutageTest {
    private final Orders orders = new Orders();
    private final Key owner = orders.owner;

    @AfterEach
    void endOutage() {
        Instant ended = Instant.now();
        Arrays.stream(ServiceName.values()).forEach(service -> inboxOf(service).start());
        assertThat(RealTimeWait.await(
                        Duration.ofMinutes(1),
                        () -> Arrays.stream(ServiceName.values())
                                .allMatch(service -> bean(service, PeerServices.class)
                                        .silentSince(ended)
                                        .isEmpty())))
                .isTrue();
    }

    @Test
    void n2AClockStartsWhenTheNoticeIsInTheInboxSoAnOutageShortensNothing() {
        Key billing = orders.subscriber("invoices");
        inboxOf(ServiceName.NOTIFICATION).stop();
        deafen(ServiceName.REGISTRY, Duration.ofSeconds(45));
        String proposal = orders.open(orders.renamed(), "");
        TestSite.jump(Duration.ofDays(20));
        assertThat(owner.post(proposal + "/publish", "{'reason': 'It has been weeks'}")
                        .expect(409)
                        .blockers())
                .containsExactly("invoices NOTICE_NOT_SERVED");

        endOutage();
        assertThat(owner.get(proposal).instant("/consumers/0/deadline")).isEqualTo(now().plus(Duration.ofDays(14)));
        orders.showNotices(billing);
        advance(Duration.ofDays(14).minus(TICK));
        owner.post(proposal + "/publish").expect(409);
        advance(TICK);
        owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void theGatesShutWhileAnotherServiceIsNotHeardAndSafeChangesDoNotWait() {
        Orders ending = new Orders();
        String retire = ending.deprecate("") + "/retire";
        TestSite.advanceDays(14);
        deafen(ServiceName.REGISTRY, Duration.ofMinutes(1));
        deafen(ServiceName.MIGRATION, Duration.ofMinutes(1));

        orders.publishAtOnce(orders.v1.version("1.0.1"));
        String publish = orders.open(orders.renamed(), "") + "/publish";
        assertThat(owner.post(publish, "{'reason': 'Nobody reads it'}")
                        .expect(409)
                        .blockers())
                .containsOnly("null SERVICE_LAGGING");
        assertThat(ending.owner
                        .post(retire, "{'reason': 'Nobody reads it'}")
                        .expect(409)
                        .blockers())
                .containsOnly("null SERVICE_LAGGING");

        endOutage();
        owner.post(publish).expect(200);
        ending.owner.post(retire).expect(200);
    }

    @Test
    void p11AReadThatWasAcknowledgedShutsTheGateUntilTheRegistryHasHandledIt() {
        Key billing = TestSite.team("billing");
        Doc inPlace = orders.v1.version("2.0.0").inPlace().without("total");
        TestSite.logHeads();
        inboxOf(ServiceName.REGISTRY).stop();
        orders.read(billing, "invoices", 1, "total");
        TestSite.jump(TICK);

        assertThat(orders.check(inPlace, "").blockers()).containsExactly("null SERVICE_LAGGING");
        String proposal = orders.open(inPlace, "");
        assertThat(owner.get(proposal).blockers()).containsExactly("null SERVICE_LAGGING");

        endOutage();
        advance(TICK);
        assertThat(orders.titles(billing, "PROPOSAL")).hasSize(1);
        assertThat(owner.post(proposal + "/publish", "{'reason': 'It came late'}")
                        .expect(409)
                        .blockers())
                .containsExactly("invoices NOTICE_RUNNING");
        orders.answer(billing, "READY");
        advance(TICK);
        assertThat(owner.get(proposal).at("/state"))
                .as("it now waits for its owner")
                .isEqualTo("OPEN");
    }

    @Test
    void p11ARiskyMinorWaitsForTheNewsGoesOnByItselfAndHoldsUpNoOtherContract() {
        Key billing = TestSite.team("billing");
        Orders other = new Orders();
        TestSite.logHeads();
        inboxOf(ServiceName.REGISTRY).stop();
        orders.read(billing, "invoices", 1, "country");

        String proposal = orders.open(risky(orders.v1), "");
        other.publishAtOnce(risky(other.v1));

        endOutage();
        advance(TICK);
        assertThat(owner.get(proposal).at("/state")).isEqualTo("PUBLISHED");
        assertThat(orders.titles(billing, "INFO")).singleElement().asString().contains("1.1.0 was published");
    }

    @Test
    void p11AFloodOfReadersOnAnotherContractNeitherOpensNorShutsTheGate() {
        Orders flooded = new Orders();
        Key billing = TestSite.team("billing");
        String read = "{'contract': '" + flooded.id + "', 'major': 1, 'consumer': 'job-%d'}";
        String reads = IntStream.range(0, 40).mapToObj(read::formatted).collect(Collectors.joining(","));
        TestSite.team("flood").post("/reads", "{'reads': [" + reads + "]}").expect(202);
        orders.read(billing, "invoices", 1, "total");

        String proposal = orders.open(orders.v1.version("2.0.0").inPlace().without("total"), "");

        assertThat(owner.get(proposal).each("/consumers", "consumer")).containsExactly("invoices");
        assertThat(orders.titles(billing, "PROPOSAL")).hasSize(1);
        TestSite.logHeads();
        assertThat(flooded.check(flooded.renamed(), "").json().at("/affected").size())
                .isEqualTo(40);
    }

    @Test
    void anInboxCommitsNoLeaderEpochWhichABrokerThatLostItsDataWouldNotKnow() {
        String group = inboxOf(ServiceName.MIGRATION).getGroupId();

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(TestKafka.own().offsets(group))
                        .isNotEmpty()
                        .allMatch(offset -> offset.leaderEpoch().isEmpty()));
    }

    private static Doc risky(Doc v1) {
        return v1.version("1.1.0").with("country", "logicalType: string, description: Where it is billed");
    }

    /** Stops a service's inbox, as if that had happened some real time ago. */
    private static void deafen(ServiceName service, Duration since) {
        inboxOf(service).stop();
        long lastMark =
                Duration.between(Instant.EPOCH, Instant.now().minus(since)).toNanos();
        bean(service, MongoDatabase.class)
                .getCollection("inbox")
                .updateMany(Filters.empty(), Updates.set("currentAt", lastMark));
    }

    private static KafkaMessageListenerContainer<?, ?> inboxOf(ServiceName service) {
        return bean(service, KafkaMessageListenerContainer.class);
    }
}
