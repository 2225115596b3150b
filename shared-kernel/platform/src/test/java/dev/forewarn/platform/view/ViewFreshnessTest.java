package dev.forewarn.platform.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.events.EventTypes;
import dev.forewarn.platform.TestDatabase;
import dev.forewarn.platform.host.RealHost;
import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.log.Snapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.axonframework.eventsourcing.eventstore.EmbeddedEventStore;
import org.axonframework.eventsourcing.eventstore.inmemory.InMemoryEventStorageEngine;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class ViewFreshnessTest {

    @Test
    void viewsAreStalledOnceTheyHaveBeenBehindAtOnePlaceForHalfAMinute() throws IOException {
        MongoDatabase database = TestDatabase.fresh();
        CommitLog log = new CommitLog(database);
        var store = EmbeddedEventStore.builder()
                .storageEngine(new InMemoryEventStorageEngine())
                .build();
        CollectionWatch watch = CollectionWatch.ofSharedDatabase();
        ViewFreshness freshness = new ViewFreshness(
                log,
                new ChainedStorageEngine(log, new Snapshots(database), EventTypes.under(), new RealHost()),
                new TrackingFollowers(store, database, watch, "test"),
                new ViewRebuilds(database, watch),
                watch,
                new RealHost());
        Instant start = Instant.EPOCH;
        assertThat(freshness.stalled(start.minusSeconds(3600))).isFalse();

        database.getCollection("commits")
                .insertOne(Document.parse(Files.readString(Path.of("src/test/golden/commit-1.json"))));
        assertThat(freshness.stalled(start)).as("a log that was idle before").isFalse();
        assertThat(freshness.stalled(start.plusSeconds(29))).isFalse();
        assertThat(freshness.stalled(start.plusSeconds(30))).isTrue();
        store.shutDown();
        database.drop();
    }
}
