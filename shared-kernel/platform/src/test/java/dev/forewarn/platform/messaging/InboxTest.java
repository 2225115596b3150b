package dev.forewarn.platform.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoException;
import com.mongodb.client.MongoDatabase;
import dev.forewarn.events.ContractEvent;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.events.TeamEvent;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.TestDatabase;
import dev.forewarn.platform.host.RealHost;
import dev.forewarn.platform.view.CollectionWatch;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InboxTest {
    private static final CollectionWatch SHARED = CollectionWatch.ofSharedDatabase();

    private final MongoDatabase database = TestDatabase.fresh();
    private final ParkedMessages parking = new ParkedMessages(database, SHARED);
    private final List<String> handled = new CopyOnWriteArrayList<>();
    private final Map<String, RuntimeException> failures = new HashMap<>();

    @AfterEach
    void drop() {
        database.drop();
    }

    @Test
    void repeatsAreDroppedAndNothingPassesAGapEvenAcrossRestarts() {
        receive(message(1, "a"), message(1, "a"), message(3, "a"));
        receive(message(1, "a"), message(2, "a"), message(3, "a"));
        assertThat(handled).containsExactly("a1", "a2", "a3");
    }

    @Test
    void aMessageThatFailsIsParkedWithThoseBehindItForItsContractAndNoneIsSkipped() {
        failures.put("a1", new IllegalStateException("Its cause has not arrived"));
        receive(message(1, "a"), message(2, "b"));
        receive(message(3, "a"));
        inbox().retryParked();
        assertThat(handled).containsExactly("b2");
        assertThat(parking.firstWaiting(new ContractId("a"))).isEqualTo(Map.of(ServiceName.REGISTRY, 1L));
        assertThat(parking.firstWaiting(new ContractId("b"))).isEmpty();

        failures.clear();
        inbox().retryParked();
        assertThat(handled).containsExactly("b2", "a1", "a3");
        assertThat(parking.count()).isZero();
    }

    @Test
    void whileTheDatabaseIsAwayAMessageIsNeitherParkedNorPassed() {
        failures.put("a2", new MongoException("away"));
        assertThatThrownBy(() -> receive(message(1, "a"), message(2, "a"))).isInstanceOf(MongoException.class);

        failures.clear();
        receive(message(1, "a"), message(2, "a"));
        assertThat(handled).containsExactly("a1", "a2");
    }

    @Test
    void aContractThatGotAheadOfAFailureIsNotHandledAgain() {
        failures.put("a2", new MongoException("away"));
        assertThatThrownBy(() -> receive(message(1, "a"), message(2, "a"), message(3, "b")))
                .isInstanceOf(MongoException.class);
        assertThat(handled).containsExactlyInAnyOrder("a1", "b3");
        assertThat(new InboxProgress(database, SHARED).of(ServiceName.REGISTRY).handled())
                .isEqualTo(1);

        failures.clear();
        handled.clear();
        receive(message(1, "a"), message(2, "a"));
        receive(message(3, "b"), message(4, "b"));
        assertThat(handled).containsExactly("a2", "b4");
        assertThat(new InboxProgress(database, SHARED).of(ServiceName.REGISTRY).ahead())
                .isEmpty();
    }

    @Test
    void aFailureAmongSeveralContractsRepeatsOnlyTheMessageThatFailed() {
        Envelope[] batch = {message(1, "a"), message(2, "b"), message(3, "a"), message(4, "b"), message(5, "a")};
        failures.put("b4", new MongoException("away"));
        assertThatThrownBy(() -> receive(batch)).isInstanceOf(MongoException.class);

        failures.clear();
        receive(batch);
        assertThat(handled).filteredOn(name -> name.startsWith("a")).containsExactly("a1", "a3", "a5");
        assertThat(handled).filteredOn(name -> name.startsWith("b")).containsExactly("b2", "b4");
    }

    @Test
    void noMessagePassesOneThatIsAboutNoContract() {
        Envelope team = Envelope.of(
                ServiceName.REGISTRY,
                3,
                Instant.EPOCH,
                "admin",
                null,
                new TeamEvent.TeamHandedOver(new TeamId("t"), new TeamId("u"), null));
        receive(message(1, "a"), message(2, "a"), team, message(4, "b"), message(5, "b"));
        assertThat(handled).containsExactly("a1", "a2", "team", "b4", "b5");
    }

    @Test
    void aTypeThatOnlyALaterReleaseKnowsLeavesNoGap() {
        String later =
                EventJson.MAPPER.writeValueAsString(message(1, "a")).replace("ContractRegistered", "SomethingNew");
        receive(EventJson.MAPPER.readValue(later, Envelope.class), message(2, "a"));
        assertThat(handled).containsExactly("a2");
    }

    @Test
    void aFloodOfOneContractWaitsInTheBacklogInItsOrderAndHoldsUpNoOther() {
        receive(flood(1, 60));
        receive(message(61, "b"), message(62, "a"));
        assertThat(handled).containsExactly("b61");
        assertThat(new Backlog(database, SHARED).firstWaiting(new ContractId("a")))
                .isEqualTo(Map.of(ServiceName.REGISTRY, 1L));

        workOffBacklog();
        assertThat(handled.subList(1, 61)).isEqualTo(names(1, 60));
        assertThat(handled).hasSize(62).endsWith("a62");
        assertThat(new Backlog(database, SHARED).queues()).isEmpty();
    }

    @Test
    void aFloodThatArrivesAgainAfterACrashIsHandledOnce() {
        new Backlog(database, SHARED).add("registry/a", List.of(flood(1, 30)));
        workOffBacklog();
        assertThat(handled).isEmpty();

        receive(flood(1, 5));
        receive(flood(6, 40));
        failures.put("a12", new MongoException("away"));
        assertThatThrownBy(this::workOffBacklog).isInstanceOf(MongoException.class);
        failures.clear();
        workOffBacklog();
        assertThat(handled).isEqualTo(names(1, 40));
    }

    @Test
    void aMessageOfTheBacklogThatFailsIsParkedWithThoseBehindIt() {
        failures.put("a3", new IllegalStateException("Its cause has not arrived"));
        receive(flood(1, 30));
        workOffBacklog();
        assertThat(parking.firstWaiting(new ContractId("a"))).isEqualTo(Map.of(ServiceName.REGISTRY, 3L));

        failures.clear();
        inbox().retryParked();
        assertThat(handled).isEqualTo(names(1, 30));
    }

    @Test
    void aReactionToSeveralGetsAFloodAtOnceAndOneByOneWhereThatFails() {
        List<Integer> sizes = new CopyOnWriteArrayList<>();
        EventHandler<?> reaction = EventHandler.toSeveral(ContractEvent.ContractRegistered.class, all -> {
            if (all.stream().anyMatch(one -> one.message().number() == 33)) {
                throw new IllegalStateException("It cannot be handled");
            }
            sizes.add(all.size());
        });
        Inbox inbox = new Inbox(
                List.of(reaction),
                List.of(),
                new InboxProgress(database, SHARED),
                new Backlog(database, SHARED),
                parking,
                new RealHost());

        inbox.receive(ServiceName.REGISTRY, List.of(flood(1, 30)));
        inbox.receive(ServiceName.REGISTRY, List.of(flood(31, 50)));
        while (inbox.workOnBacklog()) {
            assertThat(sizes).startsWith(30);
        }

        assertThat(sizes).containsExactly(30, 1, 1);
        assertThat(parking.firstWaiting(new ContractId("a"))).isEqualTo(Map.of(ServiceName.REGISTRY, 33L));
    }

    private void workOffBacklog() {
        Inbox inbox = inbox();
        boolean more = true;
        while (more) {
            more = inbox.workOnBacklog();
        }
    }

    private static Envelope[] flood(long first, long last) {
        return LongStream.rangeClosed(first, last)
                .mapToObj(number -> message(number, "a"))
                .toArray(Envelope[]::new);
    }

    private static List<String> names(long first, long last) {
        return LongStream.rangeClosed(first, last)
                .mapToObj(number -> "a" + number)
                .toList();
    }

    private void receive(Envelope... messages) {
        inbox().receive(ServiceName.REGISTRY, List.of(messages));
    }

    private Inbox inbox() {
        EventHandler<?> reaction = new EventHandler<>(ContractEvent.ContractRegistered.class, (event, message) -> {
            String name = event.contract().value() + message.number();
            if (failures.containsKey(name)) {
                throw failures.get(name);
            }
            handled.add(name);
        });
        EventHandler<?> toTeams = EventHandler.to(TeamEvent.TeamHandedOver.class, event -> handled.add("team"));
        return new Inbox(
                List.of(reaction, toTeams),
                List.of(),
                new InboxProgress(database, SHARED),
                new Backlog(database, SHARED),
                parking,
                new RealHost());
    }

    private static Envelope message(long number, String contract) {
        return Envelope.of(
                ServiceName.REGISTRY,
                number,
                Instant.EPOCH,
                "admin",
                null,
                new ContractEvent.ContractRegistered(new ContractId(contract), new TeamId("t")));
    }
}
