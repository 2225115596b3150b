package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.bean;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.forewarn.events.ServiceName;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;

/** What only the real broker and real threads show of the inboxes. */
class InboxesTest {
    private final Orders orders = new Orders();
    private final Key owner = orders.owner;

    @Test
    void p11_aFloodOfReadersOnAnotherContractNeitherOpensNorShutsTheGate() {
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

    private static KafkaMessageListenerContainer<?, ?> inboxOf(ServiceName service) {
        return bean(service, KafkaMessageListenerContainer.class);
    }
}
