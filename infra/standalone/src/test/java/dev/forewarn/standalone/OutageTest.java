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
import dev.forewarn.events.Source;
import dev.forewarn.platform.messaging.Peers;
import dev.forewarn.platform.view.Patience;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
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
        Arrays.stream(Source.values()).forEach(service -> inboxOf(service).start());
        assertThat(Patience.await(
                        Duration.ofMinutes(1),
                        () -> Arrays.stream(Source.values())
                                .allMatch(service -> bean(service, Peers.class)
                                        .silentSince(ended)
                                        .isEmpty())))
                .isTrue();
    }

    @Test
    void n2AClockStartsWhenTheNoticeIsInTheInboxSoAnOutageShortensNothing() {
        orders.subscriber("invoices");
        inboxOf(Source.NOTIFICATION).stop();
        deafen(Source.REGISTRY, Duration.ofSeconds(20));
        String proposal = orders.open(orders.renamed(), "");
        TestSite.jump(Duration.ofDays(20));
        assertThat(owner.post(proposal + "/publish", "{'reason': 'It has been weeks'}")
                        .expect(409)
                        .blockers())
                .containsExactly("invoices NOTICE_NOT_SERVED");

        endOutage();
        assertThat(owner.get(proposal).instant("/consumers/0/deadline")).isEqualTo(now().plus(Duration.ofDays(14)));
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
        deafen(Source.REGISTRY, Duration.ofMinutes(1));
        deafen(Source.MIGRATION, Duration.ofMinutes(1));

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
    void anInboxCommitsNoLeaderEpochWhichABrokerThatLostItsDataWouldNotKnow() {
        String group = inboxOf(Source.MIGRATION).getGroupId();

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(TestKafka.own().offsets(group))
                        .isNotEmpty()
                        .allMatch(offset -> offset.leaderEpoch().isEmpty()));
    }

    /** Stops a service's inbox, as if that had happened some real time ago. */
    private static void deafen(Source service, Duration since) {
        inboxOf(service).stop();
        long lastMark =
                Duration.between(Instant.EPOCH, Instant.now().minus(since)).toNanos();
        bean(service, MongoDatabase.class)
                .getCollection("inbox")
                .updateMany(Filters.empty(), Updates.set("currentAt", lastMark));
    }

    private static KafkaMessageListenerContainer<?, ?> inboxOf(Source service) {
        return bean(service, KafkaMessageListenerContainer.class);
    }
}
