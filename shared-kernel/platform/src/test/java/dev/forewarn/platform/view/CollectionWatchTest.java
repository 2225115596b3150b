package dev.forewarn.platform.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoSocketReadTimeoutException;
import com.mongodb.ServerAddress;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import com.mongodb.connection.ClusterId;
import com.mongodb.connection.ConnectionDescription;
import com.mongodb.connection.ServerId;
import com.mongodb.event.CommandFailedEvent;
import com.mongodb.event.CommandStartedEvent;
import dev.forewarn.platform.TestDatabase;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CollectionWatchTest {
    private static final ConnectionDescription CONNECTION =
            new ConnectionDescription(new ServerId(new ClusterId(), new ServerAddress()));

    private final CollectionWatch watch = CollectionWatch.ofSoleWriter();
    private final MongoClient client = MongoClients.create(MongoClientSettings.builder()
            .applyConnectionString(new ConnectionString(TestDatabase.URI))
            .addCommandListener(watch)
            .build());
    private final MongoDatabase database =
            client.getDatabase(TestDatabase.fresh().getName());
    private final MongoCollection<Document> things = database.getCollection("things");
    private final AtomicInteger queries = new AtomicInteger();
    private final Supplier<Integer> queriesSoFar = watch.remembering("things", queries::incrementAndGet);

    @AfterEach
    void close() {
        database.drop();
        client.close();
    }

    @Test
    void aQueryRunsAgainAfterEachKindOfWriteToItsCollectionAndOnlyThen() {
        List<Runnable> writes = List.of(
                () -> things.insertOne(new Document("_id", 1)),
                () -> things.updateOne(Filters.eq(1), Updates.set("size", 2)),
                () -> things.findOneAndUpdate(Filters.eq(1), Updates.set("size", 3)),
                () -> things.deleteOne(Filters.eq(1)),
                things::drop);
        for (Runnable write : writes) {
            int before = queriesSoFar.get();
            things.find().first();
            database.getCollection("others").insertOne(new Document());
            assertThat(queriesSoFar.get()).isEqualTo(before);

            write.run();
            assertThat(queriesSoFar.get()).isEqualTo(before + 1);
        }
    }

    @Test
    void nothingIsRememberedWhereAnotherReplicaMayWrite() {
        CollectionWatch shared = CollectionWatch.ofSharedDatabase();
        Supplier<Long> count = shared.remembering("things", things::countDocuments);
        assertThat(count.get()).isZero();

        things.insertOne(new Document());
        assertThat(count.get()).isOne();
        assertThat(shared.idleFor()).isZero();
    }

    @Test
    void nothingIsRememberedWhileAWriteIsUnderWayOrMayStillBeCarriedOut() {
        assertThat(queriesSoFar.get()).isEqualTo(1);

        watch.commandStarted(new CommandStartedEvent(
                null, 1, -1, CONNECTION, "any", "insert", new BsonDocument("insert", new BsonString("things"))));
        assertThat(List.of(queriesSoFar.get(), queriesSoFar.get())).containsExactly(2, 3);

        var noAnswer = new MongoSocketReadTimeoutException("", new ServerAddress(), new SocketTimeoutException());
        watch.commandFailed(new CommandFailedEvent(null, 1, -1, CONNECTION, "any", "insert", 1, noAnswer));
        assertThat(List.of(queriesSoFar.get(), queriesSoFar.get())).containsExactly(4, 5);
        assertThat(watch.idleFor()).isZero();
    }

    @Test
    void aServiceStaysIdleThroughMarksAndDeletionsOfNothing() {
        long start = System.nanoTime();
        database.getCollection("inbox").insertOne(new Document());
        things.deleteMany(Filters.eq(1));
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(watch.idleFor());

        start = System.nanoTime();
        things.insertOne(new Document());
        assertThat(watch.idleFor()).isLessThan(Duration.ofNanos(System.nanoTime() - start));
    }
}
