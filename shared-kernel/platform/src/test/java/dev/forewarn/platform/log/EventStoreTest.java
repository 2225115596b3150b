package dev.forewarn.platform.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoException;
import com.mongodb.MongoSocketReadException;
import com.mongodb.ServerAddress;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.platform.TestDatabase;
import dev.forewarn.platform.host.RealHost;
import dev.forewarn.platform.view.CollectionWatch;
import dev.forewarn.platform.view.RealTimeWait;
import dev.forewarn.platform.view.TrackingFollowers;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The event store, as two replicas on one database use it. */
class EventStoreTest {
    private final MongoDatabase database = TestDatabase.fresh();
    private final MongoCollection<Document> commits = database.getCollection("commits");
    private final Replica one = new Replica(database);
    private final Replica other = new Replica(database);

    @AfterEach
    void stop() {
        one.close();
        other.close();
        database.drop();
    }

    @Test
    void eachAggregateOfAWideCommitGetsOnlyItsOwnEventsUnderTheirNumbers() {
        one.decisions.decide(
                Actor.SYSTEM,
                () -> IntStream.rangeClosed(1, 30)
                        .forEach(n -> one.counters.load("c" + n).add(n)));

        for (int n = 30; n > 0; n--) {
            assertThat(other.total("c" + n)).isEqualTo(n);
            assertThat(LoggedEvent.of(
                                    other.storage.readEvents("counter:c" + n, 0).next())
                            .number())
                    .isEqualTo(n);
        }
        assertThat(other.storage.eventsFrom(29).map(LoggedEvent::stream)).containsExactly("counter:c29", "counter:c30");
    }

    @Test
    void racingWritersLoseNothingAndAFollowerSeesEachEventOnceInOrder() {
        List<Long> followed = new CopyOnWriteArrayList<>();
        TrackingEventProcessor follower = new TrackingFollowers(
                        one.store, database, CollectionWatch.ofSharedDatabase(), "one")
                .follower("test", events -> events.forEach(event -> followed.add(event.number())));
        follower.start();
        ExecutorService writers = Executors.newFixedThreadPool(16);
        List<CompletableFuture<String>> answers = IntStream.range(0, 160)
                .mapToObj(n -> CompletableFuture.supplyAsync(
                        () -> "c" + n % 5 + "=" + (n % 2 == 0 ? one : other).add("c" + n % 5, 1), writers))
                .toList();

        assertThat(answers.stream().map(CompletableFuture::join)).doesNotHaveDuplicates();
        writers.shutdown();
        assertThat(other.total("c3")).isEqualTo(32);
        RealTimeWait.await(Duration.ofMinutes(1), () -> followed.size() >= 160);
        follower.shutDown();
        assertThat(followed).isEqualTo(LongStream.rangeClosed(1, 160).boxed().toList());
        assertThat(ChainCheck.of(one.log, other.log.head())).isEqualTo(new ChainCheck(other.log.head(), null));
    }

    @Test
    void aDecisionOnTwoAggregatesIsOneCommitOrNothing() {
        one.add("b", 1);
        AtomicInteger attempts = new AtomicInteger();
        one.decisions.decide(Actor.SYSTEM, () -> {
            one.counters.load("a").add(10);
            one.counters.load("b").add(10);
            if (attempts.incrementAndGet() == 1) {
                CompletableFuture.runAsync(() -> other.add("b", 100)).join();
            }
        });

        assertThat(attempts).hasValue(2);
        assertThat(List.of(one.total("a"), one.total("b"), other.total("b"))).containsExactly(10, 111, 111);
        assertThat(commits.countDocuments()).isEqualTo(3);
    }

    @Test
    void h1_aRefusalUndoesItsDecisionUnlessAGateRecordedIt() {
        one.add("a", 1);
        for (Refusal refusal : List.of(Refusal.conflict("no", "No"), Refusal.byGate("no", "No"))) {
            assertThatThrownBy(() -> one.decisions.decide(Actor.SYSTEM, () -> {
                        one.counters.load("a").add(10);
                        throw refusal;
                    }))
                    .isSameAs(refusal);
        }
        assertThat(List.of(one.total("a"), other.total("a"))).containsExactly(11, 11);
    }

    @Test
    void anIdempotencyKeyHoldsAcrossReplicas() {
        Actor actor = new Actor("key", null, new Actor.Once("key", "request"));
        for (Replica replica : List.of(one, other)) {
            assertThat(replica.decisions.decide(
                            actor,
                            Integer.class,
                            () -> replica.counters.load("a").add(5)))
                    .isEqualTo(5);
        }
        assertThat(other.total("a")).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWriteWhoseAnswerIsLostIsStoredOnce(boolean arrived) {
        try (Replica unlucky = new Replica(losingAnswers(1, arrived))) {
            assertThat(unlucky.add("a", 5)).isEqualTo(5);
            assertThat(unlucky.add("a", 1)).isEqualTo(6);
        }
        assertThat(one.total("a")).isEqualTo(6);
        assertThat(commits.countDocuments()).isEqualTo(2);
    }

    @Test
    void aWriteThatIsNeverConfirmedIsReportedAsUnknown() {
        try (CommitWriter writer = new CommitWriter(
                new CommitLog(losingAnswers(Integer.MAX_VALUE, false)),
                Duration.ZERO,
                new RealHost().worker("writer"))) {
            assertThatThrownBy(() -> writer.append("id", List.of(), 1, "{}"))
                    .isInstanceOf(LogUnavailableException.class);
        }
    }

    @Test
    void aLongAggregateLoadsFromItsSnapshotUnlessThatIsOfAnotherShapeOrDamaged() {
        one.decisions.decide(
                Actor.SYSTEM,
                () -> IntStream.range(0, 250)
                        .forEach(n -> one.counters.load("a").add(1)));
        MongoCollection<Document> snapshots = database.getCollection("snapshots");
        RealTimeWait.await(Duration.ofMinutes(1), () -> snapshots.countDocuments() == 1);
        one.add("a", 1);
        assertThat(playedAndTotal()).containsExactly(1, 251);

        for (String field : List.of("state", "shape")) {
            snapshots.updateOne(Filters.empty(), Updates.set(field, "something else"));
            assertThat(playedAndTotal()).containsExactly(251, 251);
        }
    }

    @Test
    void h3_anEditARemovalOrACutOffEndIsFoundAndNamed() {
        IntStream.range(0, 5).forEach(n -> one.add("a", n));
        LogHead checkpoint = one.log.head();

        commits.deleteOne(Filters.eq(5L));
        assertThat(ChainCheck.of(one.log, null).fault()).isNull();
        assertThat(ChainCheck.of(one.log, checkpoint).fault())
                .isEqualTo("The log ends at commit 4, and the checkpoint has 5");
        commits.deleteOne(Filters.eq(3L));
        assertThat(ChainCheck.of(one.log, null).fault()).isEqualTo("Commit 3 is missing");
        assertThat(one.storage.eventsFrom(1).map(LoggedEvent::number))
                .as("a reader stops at the hole")
                .containsExactly(1L, 2L);
        commits.updateOne(
                Filters.eq(2L),
                Updates.set("body", commits.find(Filters.eq(1L)).first().getString("body")));
        assertThat(ChainCheck.of(one.log, null).fault()).isEqualTo("Commit 2 was edited or moved");
    }

    @Test
    void aCommitOfTheFirstFormatStaysReadableAndSound() throws IOException {
        commits.insertOne(Document.parse(Files.readString(Path.of("src/test/golden/commit-1.json"))));

        assertThat(ChainCheck.of(one.log, null).fault()).isNull();
        assertThat(one.storage.eventsFrom(1))
                .containsExactly(new LoggedEvent(
                        1,
                        "counter:a",
                        Instant.parse("2031-03-09T12:00:00Z"),
                        "k-1",
                        new TeamId("billing"),
                        new Replica.Added(7),
                        null));
        assertThat(one.log.receipt("once").orElseThrow().answer().asInt()).isEqualTo(7);
        assertThat(one.add("a", 1)).isEqualTo(8);
    }

    @Test
    void aLogWhoseIndexIsNotUniqueIsRefused() {
        commits.dropIndexes();
        commits.createIndex(Indexes.ascending("keys"));
        assertThatThrownBy(() -> new CommitLog(database)).isInstanceOf(MongoException.class);
    }

    private List<Integer> playedAndTotal() {
        try (Replica restarted = new Replica(database)) {
            return restarted
                    .counters
                    .ask("a", counter -> List.of(counter.played, counter.total))
                    .orElseThrow();
        }
    }

    /** The real database, over a connection that breaks at the first inserts: after they have arrived, or before. */
    private MongoDatabase losingAnswers(int times, boolean arrived) {
        return (MongoDatabase) breaking(MongoDatabase.class, database, new AtomicInteger(times), arrived);
    }

    private static Object breaking(Class<?> type, Object real, AtomicInteger left, boolean arrived) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            boolean breaks = method.getName().equals("insertMany") && left.getAndDecrement() > 0;
            Object result;
            try {
                result = breaks && !arrived ? null : method.invoke(real, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
            if (breaks) {
                throw new MongoSocketReadException("The connection broke", new ServerAddress());
            }
            return result instanceof MongoCollection<?>
                    ? breaking(MongoCollection.class, result, left, arrived)
                    : result;
        });
    }
}
